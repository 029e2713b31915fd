package mobeewire

// The files that a seller puts at the root of a delivered commit.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A DeliveryFile is a file at the root of a delivered commit.
type DeliveryFile struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// SentinelTerms are what a sentinel states.
type SentinelTerms struct {
	JobHash string `json:"job_hash"`
	// Mode is "from-scratch", or "contribution" for work on the buyer's repository.
	Mode string `json:"mode"`
	// Files is the number of delivered files, without the sentinel.
	Files uint64 `json:"files,string"`
	// Bytes is the size of those files in all.
	Bytes uint64 `json:"bytes,string"`
}

// AttestationTerms are what an attestation states.
type AttestationTerms struct {
	JobHash     string `json:"job_hash"`
	RawTree     string `json:"raw_tree"`
	Declaration string `json:"declaration"`
	EnvKind     string `json:"env_kind"`
	EnvRef      string `json:"env_ref"`
	Net         string `json:"net"`
	// Checks has the arguments of each command that passed.
	Checks [][]string `json:"checks"`
}

// Sentinel gives the file that ties a delivered commit to its job (DEL-1).
func (p Profile) Sentinel(terms SentinelTerms) (DeliveryFile, error) {
	return p.render("sentinel", fromStruct(terms), nil)
}

// SentinelFits reports whether the text of a delivered sentinel has this job's line (DEL-2).
func (p Profile) SentinelFits(text, offerID, jobHash string) (bool, error) {
	spec, err := p.file("sentinel")
	if err != nil {
		return false, err
	}
	// A hash that is cut short would fit other jobs' sentinels too.
	if err := cmp.Or(requireHex("offer's id", offerID), requireHex("job hash", jobHash)); err != nil {
		return false, err
	}
	if !utf8.ValidString(text) {
		return false, nil
	}
	// The offer's id is public, so nothing that is built from it may pass for the line.
	rest := strings.ReplaceAll(text, offerID, "")
	return slices.ContainsFunc(spec.markers, func(marker string) bool {
		line := fillTemplate(spec.lines[0].template, fields{"marker": marker, "job_hash": jobHash})
		return strings.Contains(rest, line)
	}), nil
}

// Attestation gives the file in which a seller attests that these checks passed (DEL-3).
func (p Profile) Attestation(terms AttestationTerms) (DeliveryFile, error) {
	if len(terms.Checks) == 0 || slices.ContainsFunc(terms.Checks, func(argv []string) bool { return len(argv) == 0 }) {
		return DeliveryFile{}, errors.New("mobeewire: an attestation has one check or more, and each has a command")
	}
	return p.render("attestation", fromStruct(terms), terms.Checks)
}

func (p Profile) file(name string) (fileSpec, error) {
	return entryOf(p, "file", name, func(t *profileTable) map[string]fileSpec { return t.files })
}

// render writes a line that repeats once for each of the checks.
func (p Profile) render(name string, terms fields, checks [][]string) (DeliveryFile, error) {
	spec, err := p.file(name)
	if err != nil {
		return DeliveryFile{}, err
	}
	if err := requireHex("job hash", terms.text("job_hash")); err != nil {
		return DeliveryFile{}, err
	}
	terms["marker"] = spec.markers[0]
	var text strings.Builder
	for _, line := range spec.lines {
		count := 1
		if line.repeats {
			count = len(checks)
		}
		for index := range count {
			if line.repeats {
				terms["index"], terms["argv"] = index, compactJSON(checks[index])
			}
			if err := requireOneLine(line.template, terms); err != nil {
				return DeliveryFile{}, err
			}
			text.WriteString(fillTemplate(line.template, terms) + "\n")
		}
	}
	return DeliveryFile{spec.path, text.String()}, nil
}

// requireOneLine refuses a term that would leave its line empty, or would start another.
func requireOneLine(template []piece, terms fields) error {
	for _, p := range template {
		text, isString := terms[p.term].(string)
		if isString && (text == "" || strings.Contains(text, "\n") || !utf8.ValidString(text)) {
			return fmt.Errorf("mobeewire: %s is %s, and not one line of UTF-8", p.term, quote(text))
		}
	}
	return nil
}
