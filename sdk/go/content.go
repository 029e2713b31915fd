package mobeewire

// The text of a version 2 job. The body is the text with the ids of its job. The envelope holds the
// body's bytes and a nonce, and the hash of both is the commitment. The carrier is the public event
// that states that commitment.

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A ContentEnvelope is a body as it travels.
type ContentEnvelope struct {
	Body *ContentBody
	// Nonce keeps the commitment from giving the body away.
	Nonce string
	// Text is the JSON that is sent: in a gift wrap, or as a public result's Envelope.
	Text string
	// Commitment is the carrier's ContentCommitment.
	Commitment string
}

var (
	contentProfile = filtered(profileTables, func(t *profileTable) bool { return t.payloads["content-body"] != nil })[0]
	bodyShape      = contentProfile.payloads["content-body"]
	envelopeShape  = contentProfile.payloads["content-envelope"]
)

// ContentCommitment gives the commitment to these bytes of a body (CON-3).
func ContentCommitment(nonce string, body []byte) (string, error) {
	return contentProfile.name.hash("commitment", fields{"nonce": nonce, "size": uint64(len(body)), "body": body})
}

// PackContent puts a body in an envelope, with a random nonce. A body that a reader would refuse
// gives a *[ValidationError].
func PackContent(body *ContentBody) (ContentEnvelope, error) {
	return PackContentWithNonce(body, RandomID())
}

// PackContentWithNonce is [PackContent] with a nonce of 64 hex digits. Use it only to reproduce an
// envelope.
func PackContentWithNonce(body *ContentBody, nonce string) (ContentEnvelope, error) {
	encoded := base64.StdEncoding.EncodeToString([]byte(bodyShape.dump(fromStruct(body))))
	// Reading it back applies every rule that a reader will.
	return UnpackContent(envelopeShape.dump(fields{"nonce": nonce, "body_b64": encoded}))
}

// UnpackContent reads an envelope's JSON (CON-1, CON-2). The error is a *[ValidationError].
func UnpackContent(text string) (ContentEnvelope, error) {
	envelope, findings := unpack(text)
	return envelope, errorOf(findings)
}

func unpack(text string) (ContentEnvelope, []Finding) {
	var reader shapeReader
	outer := reader.load(envelopeShape, text)
	data, err := base64.StdEncoding.Strict().DecodeString(outer.text("body_b64"))
	if err != nil || !utf8.Valid(data) {
		reader.refuse("/body_b64", "UTF-8 in padded base64 with no spare bits", outer["body_b64"])
	}
	if len(reader.faults) > 0 {
		return ContentEnvelope{}, reader.findings(RuleContentShape, "The content envelope")
	}
	envelope := ContentEnvelope{Nonce: outer.text("nonce"), Text: text}
	if found := reader.load(bodyShape, string(data)); found != nil {
		envelope.Body = toStruct(bodyShape.class, found).(*ContentBody)
		envelope.Body.check(&reader)
	}
	if len(reader.faults) > 0 {
		return ContentEnvelope{}, reader.findings(RuleContentShape, "The body")
	}
	envelope.Commitment, _ = ContentCommitment(envelope.Nonce, data) // The nonce has passed its schema.
	return envelope, nil
}

// check records each fault of the body that its schema cannot express (CON-2).
func (b *ContentBody) check(reader *shapeReader) {
	if !slices.Contains(b.Recipients, b.Author) {
		reader.refuse("/recipients", "the author among them", b.Recipients)
	}
	if b.Supersedes != nil && *b.Supersedes == b.MessageID {
		reader.refuse("/supersedes", "another body's message id", b.MessageID)
	}
	places := mapped(b.Attachments, func(file Attachment) string { return file.CommitOID + ":" + file.Path })
	if len(distinct(places)) < len(places) {
		reader.refuse("/attachments", "each file once", places)
	}
	checkFile := func(file *Attachment, pointer string) {
		if file != nil && file.RepoID != b.Job {
			reader.refuse(pointer+"/repo_id", "the job's own repository", file.RepoID)
		}
	}
	for index := range b.Attachments {
		checkFile(&b.Attachments[index], fmt.Sprintf("/attachments/%d", index))
	}
	if b.Contribution != nil {
		checkFile(b.Contribution.Input, "/contribution/input")
	}
}

// CheckContent gives nil if an envelope has the body that a decoded message carries (CON-4). A
// difference gives a *[ValidationError].
func CheckContent(carrier Message, envelope ContentEnvelope) error {
	notDecoded := errors.New("mobeewire: the carrier is not a message that was decoded")
	if !isMessage(carrier) || carrier.Source().Event == nil {
		return notDecoded
	}
	options := ReadOptions{Profile: carrier.Source().Profile, SkipVerify: true}
	event, _ := options.readEvent(*carrier.Source().Event)
	if event == nil {
		return notDecoded
	}
	f := options.pickForm(event).form
	if f == nil {
		return notDecoded
	}
	if envelope.Body == nil {
		return errors.New("mobeewire: the envelope has no body: unpack one")
	}
	return errorOf(readLayout(f, event).carrierFindings(envelope))
}

func unbound(name string, expected, actual any) []Finding {
	if isSame(expected, actual) {
		return nil
	}
	problem := fmt.Sprintf("The body's %s is not that of the event which carries it", name)
	return []Finding{mismatch(RuleContentBinding, "", problem, quote(expected), quote(actual))}
}

// carrierFindings says how a body differs from the one that the event names (CON-4).
func (r *reading) carrierFindings(envelope ContentEnvelope) []Finding {
	if stated := r.fields["content_commitment"]; stated != envelope.Commitment || r.form.carries == nil {
		const problem = "The body that was sent is not the one that the event commits to"
		return []Finding{mismatch(RuleContentCommitment, "", problem, quote(envelope.Commitment), quote(stated))}
	}
	body, sent := envelope.Body, fromStruct(envelope.Body)
	findings := slices.Concat(
		unbound("message id", r.fields["content_id"], body.MessageID),
		unbound("job", r.fields["job"], body.Job),
		unbound("offer", r.fields["offer_id"], sent["offer_id"]),
		// A result that is only being encoded has no author yet.
		unbound("author", cmp.Or(r.event.PubKey, body.Author), body.Author),
	)
	if hasField(r.form.layout.class, "award_id") {
		findings = append(findings, unbound("award", r.fields["award_id"], sent["award_id"])...)
	}
	if !r.form.mayCarry(body.Type) {
		problem := fmt.Sprintf("A %s does not carry this type of body", r.form.name)
		findings = append(findings, mismatch(RuleContentBinding, "", problem, either(r.form.carries), quote(body.Type)))
	}
	if r.fields["delivery"] == "inline" && (strings.TrimSpace(body.Text) == "" || len(body.Attachments) > 0) {
		findings = append(findings, finding(RuleContentBinding, "", "An inline answer is blank, or has an attachment"))
	}
	return findings
}

// mayCarry lets any type pass that is not another message's, where the spelling of the form's own
// type is only inferred.
func (f *form) mayCarry(bodyType string) bool {
	owns := func(other *form) bool { return other.carriesConfirmed && slices.Contains(other.carries, bodyType) }
	isPlausible := !f.carriesConfirmed && !slices.ContainsFunc(contentProfile.forms, owns)
	return isPlausible || slices.Contains(f.carries, bodyType)
}

// clearAnswerFindings checks a public inline result, whose content is its envelope (PUB-3).
func (r *reading) clearAnswerFindings() []Finding {
	if r.fields["envelope"] == nil || r.fields["content_id"] == nil || r.fields["job"] == nil {
		return nil // A tag's finding has said why.
	}
	envelope, findings := unpack(r.fields.text("envelope"))
	if findings != nil {
		return findings
	}
	parties := distinct([]string{r.fields.text("buyer"), cmp.Or(r.event.PubKey, envelope.Body.Author)})
	slices.Sort(parties)
	return append(r.carrierFindings(envelope), unbound("list of recipients", parties, envelope.Body.Recipients)...)
}

// writtenEnvelope gives an envelope as a writer emits it (CON-1), or as it is if readers refuse it.
func writtenEnvelope(text string) string {
	envelope, err := UnpackContent(text)
	if err != nil {
		return text
	}
	written, err := PackContentWithNonce(envelope.Body, envelope.Nonce)
	if err != nil {
		return text
	}
	return written.Text
}
