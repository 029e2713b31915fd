// The Go SDK beside santhosh-tekuri/jsonschema and btcec.
//
//	run schemas FILE        prints the stock validator's verdict on each case
//	run speed FILE ROUNDS   prints the CPU seconds of each candidate
//
// FILE has "schemas" by name, "cases" as pairs of a schema's name and an event's JSON, and for speed
// also "signatures", each a key, a digest and a signature in hex.
package main

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/btcsuite/btcd/btcec/v2/schnorr"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"mobee-proto.example/mobeewire"
)

type document struct {
	Schemas    map[string]json.RawMessage
	Cases      [][2]string
	Signatures [][3]string
}

// A candidate has one function for each input, which reports whether that input is valid.
type candidate []func() bool

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	var given document
	if err := json.Unmarshal(must(os.ReadFile(os.Args[2])), &given); err != nil {
		log.Fatal(err)
	}
	var output any
	if os.Args[1] == "speed" {
		output = speed(given, must(strconv.Atoi(os.Args[3])))
	} else {
		output = verdicts(stock(given))
	}
	fmt.Printf("%s\n", must(json.Marshal(output)))
}

func stock(given document) (checks candidate) {
	schemas := map[string]*jsonschema.Schema{}
	for name, text := range given.Schemas {
		compiler, parsed := jsonschema.NewCompiler(), must(jsonschema.UnmarshalJSON(bytes.NewReader(text)))
		if err := compiler.AddResource("schema.json", parsed); err != nil {
			log.Fatal(name, ": ", err)
		}
		schema, err := compiler.Compile("schema.json")
		if err != nil {
			log.Fatal(name, ": ", err)
		}
		schemas[name] = schema
	}
	for _, pair := range given.Cases {
		schema, event := schemas[pair[0]], must(jsonschema.UnmarshalJSON(strings.NewReader(pair[1])))
		checks = append(checks, func() bool { return schema.Validate(event) == nil })
	}
	return checks
}

func verdicts(checks candidate) (all []bool) {
	for _, check := range checks {
		all = append(all, check())
	}
	return all
}

// each has a check for the JSON of each case.
func each(given document, prepare func(data []byte) func() bool) (checks candidate) {
	for _, pair := range given.Cases {
		checks = append(checks, prepare([]byte(pair[1])))
	}
	return checks
}

func fullCheck(data []byte) func() bool {
	return func() bool { return mobeewire.Validate(data).Valid }
}

func signatures(given document) (checks candidate) {
	fromHex := func(text string) []byte { return must(hex.DecodeString(text)) }
	for _, triple := range given.Signatures {
		key, digest, signature := fromHex(triple[0]), fromHex(triple[1]), fromHex(triple[2])
		checks = append(checks, func() bool {
			return must(schnorr.ParseSignature(signature)).Verify(digest, must(schnorr.ParsePubKey(key)))
		})
	}
	return checks
}

// speed times one pair after the other, so that the first is not charged for the garbage
// collector's walks over the second's parsed events and schemas.
func speed(given document, rounds int) map[string]float64 {
	seconds := map[string]float64{}
	seconds["full"], seconds["signatures"] = race(each(given, fullCheck), signatures(given), rounds)
	seconds["shape"], seconds["stock"] = race(each(given, mobeewire.ShapeCheck), stock(given), rounds)
	return seconds
}

// race runs two candidates in turn, and gives the best round of each.
func race(ours, theirs candidate, rounds int) (oursBest, theirsBest float64) {
	oursBest, theirsBest = math.Inf(1), math.Inf(1)
	for range rounds {
		oursBest = min(oursBest, cpuSeconds(ours))
		theirsBest = min(theirsBest, cpuSeconds(theirs))
	}
	return oursBest, theirsBest
}

// cpuSeconds counts all threads, and so the garbage collector's work too.
func cpuSeconds(checks candidate) float64 {
	runtime.GC() // No candidate pays for the garbage of the one before.
	before := cpuTime()
	for _, check := range checks {
		if !check() {
			log.Fatal("a candidate refused the corpus")
		}
	}
	return (cpuTime() - before).Seconds()
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
