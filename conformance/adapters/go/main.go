// The adapter answers docs/adapter-protocol.md on its standard input and output, with the Go SDK.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"slices"

	"mobee-proto.example/mobeewire"
)

type request struct {
	ID    int             `json:"id"`
	Op    string          `json:"op"`
	Input json.RawMessage `json:"input"`
}

func main() {
	requests, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var asked request
		if err := requests.Decode(&asked); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		answer := object{"id": asked.ID}
		if output, err := perform(asked); err != nil {
			answer["error"] = err.Error()
		} else {
			answer["output"] = output
		}
		if err := answers.Encode(answer); err != nil {
			log.Fatal(err)
		}
	}
}

func perform(asked request) (any, error) {
	if asked.Op == "hello" {
		return object{
			"protocol":   1,
			"name":       "mobeewire for Go",
			"profiles":   mobeewire.Profiles(),
			"operations": slices.Sorted(maps.Keys(operations)),
			"rule_ids":   true,
		}, nil
	}
	operation, isKnown := operations[asked.Op]
	if !isKnown {
		return nil, fmt.Errorf("there is no operation %q", asked.Op)
	}
	given := input{raw: asked.Input}
	if err := json.Unmarshal(asked.Input, &given); err != nil {
		return nil, err
	}
	return operation(given)
}
