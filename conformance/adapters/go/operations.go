package main

// Each operation but the audit, done by the SDK's exported functions. The JSON of the SDK's structs
// is what the protocol calls fields, so encoding/json converts those.

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"mobee-proto.example/mobeewire"
)

type object = map[string]any

// An input has the keys of all operations, except those that are read into the SDK's own structs.
type input struct {
	raw json.RawMessage

	Profile                                 mobeewire.Profile
	List                                    mobeewire.Subscription
	Fields                                  json.RawMessage
	Tags                                    [][]string
	Kind                                    int
	Event, Message, Pubkey, Content, Sig    string
	Creq, Preimage, Nonce, Body, Mint, Text string
	Envelope, Payload, Buyer                string

	CreatedAt int64  `json:"created_at"`
	SecretKey string `json:"secret_key"`
	OfferID   string `json:"offer_id"`
	JobHash   string `json:"job_hash"`
}

type operation func(input) (any, error)

var operations = map[string]operation{
	"event-id": func(in input) (any, error) { return object{"id": in.event().ComputeID()}, nil },
	"sign": withKey(func(in input, key mobeewire.SecretKey) (any, error) {
		event := in.event()
		err := event.Sign(key)
		return event, err
	}),
	"verify":      func(in input) (any, error) { return judged(nil, mobeewire.CheckEnvelope([]byte(in.Event))) },
	"read":        func(in input) (any, error) { return in.read(false), nil },
	"read-strict": func(in input) (any, error) { return in.read(true), nil },
	"decode": func(in input) (any, error) {
		message, err := mobeewire.ReadOptions{Profile: in.Profile}.Decode([]byte(in.Event))
		return object{"fields": message}, err
	},
	"parse-as": func(in input) (any, error) {
		found := mobeewire.ReadOptions{Profile: in.Profile}.Validate([]byte(in.Event))
		return object{"taken": found.Valid && found.Form == in.Message}, nil
	},
	"feedback-class": func(in input) (any, error) {
		feedback, err := mobeewire.DecodeAs[*mobeewire.Feedback]([]byte(in.Event))
		return object{"class": feedback.Class()}, err
	},
	"write": write,

	"job-hash": withTerms(func(in input, terms mobeewire.JobTerms) (any, error) {
		hash, err := in.Profile.JobHash(terms)
		return object{"hash": hash}, err
	}),
	"creq-hash": func(in input) (any, error) { return object{"hash": mobeewire.CreqHash(in.Creq)}, nil },
	"receipt-preimage": withTerms(func(in input, terms mobeewire.ReceiptTerms) (any, error) {
		return hashed(in.Profile.ReceiptPreimage(terms))
	}),
	"contribution-preimage": withTerms(func(in input, terms mobeewire.ContributionTerms) (any, error) {
		return hashed(in.Profile.ContributionPreimage(terms))
	}),
	"cosign": withKey(func(in input, key mobeewire.SecretKey) (any, error) {
		signature, err := mobeewire.Cosign([]byte(in.Preimage), key)
		return object{"sig": signature}, err
	}),
	"verify-cosignature": func(in input) (any, error) {
		return object{"verified": mobeewire.VerifyCosignature([]byte(in.Preimage), in.Sig, in.Pubkey)}, nil
	},

	"content-commitment": func(in input) (any, error) {
		commitment, err := mobeewire.ContentCommitment(in.Nonce, []byte(in.Body))
		return object{"commitment": commitment}, err
	},
	"content-pack": withTerms(func(in input, given struct{ Fields *mobeewire.ContentBody }) (any, error) {
		envelope, err := mobeewire.PackContentWithNonce(given.Fields, in.Nonce)
		return object{"envelope": envelope.Text, "commitment": envelope.Commitment}, err
	}),
	"content-unpack": func(in input) (any, error) {
		envelope, err := mobeewire.UnpackContent(in.Envelope)
		return judged(object{"fields": envelope.Body, "commitment": envelope.Commitment}, err)
	},
	"content-check": func(in input) (any, error) {
		carrier, invalidEvent := mobeewire.Decode([]byte(in.Event))
		envelope, invalidEnvelope := mobeewire.UnpackContent(in.Envelope)
		if err := errors.Join(invalidEvent, invalidEnvelope); err != nil {
			return nil, err
		}
		return judged(nil, mobeewire.CheckContent(carrier, envelope))
	},

	"creq-read": func(in input) (any, error) {
		request, err := mobeewire.DecodeCreq(in.Creq)
		if err == nil {
			request.Transports, request.Nut10 = nil, nil // The protocol does not ask for these.
		}
		return judged(object{"fields": request}, err)
	},
	"creq-write": withTerms(func(_ input, terms mobeewire.ClaimTerms) (any, error) {
		request, err := mobeewire.ClaimRequest(terms)
		if err != nil {
			return nil, err
		}
		creq, err := mobeewire.EncodeCreq(request)
		return object{"creq": creq}, err
	}),
	"normalise-mint": func(in input) (any, error) {
		mint, err := mobeewire.NormaliseMint(in.Mint)
		return object{"mint": mint}, err
	},
	"payment-read": func(in input) (any, error) {
		payment, err := in.Profile.DecodePayment([]byte(in.Payload))
		return judged(object{"fields": payment}, err)
	},
	"payment-write": withTerms(func(in input, given struct{ Fields *mobeewire.Payment }) (any, error) {
		payload, err := in.Profile.EncodePayment(given.Fields)
		return object{"payload": string(payload)}, err
	}),
	"sentinel-write": withTerms(func(in input, terms mobeewire.SentinelTerms) (any, error) {
		return in.Profile.Sentinel(terms)
	}),
	"sentinel-check": func(in input) (any, error) {
		fits, err := in.Profile.SentinelFits(in.Text, in.OfferID, in.JobHash)
		return object{"fits": fits}, err
	},
	"attestation-write": withTerms(func(in input, terms mobeewire.AttestationTerms) (any, error) {
		return in.Profile.Attestation(terms)
	}),

	"registry": func(in input) (any, error) { return in.Profile.Registry() },
	"subscribe": func(in input) (any, error) {
		filter, err := in.Profile.Subscription(in.List, in.Pubkey)
		return object{"filters": []any{filter}}, err
	},
	"probe": func(in input) (any, error) {
		filter, err := in.Profile.Probe(mobeewire.MessageName(in.Message), in.OfferID, in.Buyer)
		return object{"filters": []any{filter}}, err
	},
}

// withTerms also reads the input into a struct of the operation's own.
func withTerms[T any](perform func(input, T) (any, error)) operation {
	return func(in input) (any, error) {
		var terms T
		if err := json.Unmarshal(in.raw, &terms); err != nil {
			return nil, err
		}
		return perform(in, terms)
	}
}

func withKey(perform func(input, mobeewire.SecretKey) (any, error)) operation {
	return func(in input) (any, error) {
		key, err := mobeewire.ParseSecretKey(in.SecretKey)
		if err != nil {
			return nil, err
		}
		return perform(in, key)
	}
}

func (in input) event() mobeewire.Event {
	return mobeewire.Event{
		PubKey: in.Pubkey, CreatedAt: in.CreatedAt, Kind: in.Kind, Tags: in.Tags, Content: in.Content,
	}
}

func (in input) read(strict bool) object {
	found := mobeewire.ReadOptions{Profile: in.Profile, Strict: strict}.Validate([]byte(in.Event))
	output := verdict(found.Valid, found.Findings)
	if found.Name != "" {
		output["profile"], output["message"] = found.Profile, found.Name
	}
	return output
}

func write(in input) (any, error) {
	message, err := in.Profile.NewMessage(in.Message)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(in.Fields, message); err != nil {
		return nil, err
	}
	options := mobeewire.WriteOptions{Profile: in.Profile, CreatedAt: time.Unix(in.CreatedAt, 0)}
	event, err := options.Encode(message)
	event.PubKey = in.Pubkey
	event.ID = event.ComputeID()
	return event, err
}

func verdict(valid bool, findings []mobeewire.Finding) object {
	output := object{"valid": valid, "findings": findings}
	rules := []mobeewire.Rule{}
	for _, found := range slices.Backward(findings) {
		rules = append(rules, found.Rule)
		output["reason"] = found.Message
	}
	slices.Sort(rules)
	output["rules"] = slices.Compact(rules)
	return output
}

// judged gives the verdict of a function that returns an error for bad input, with what it read.
func judged(read object, err error) (any, error) {
	var invalid *mobeewire.ValidationError
	if errors.As(err, &invalid) {
		return verdict(false, invalid.Findings), nil
	}
	output := verdict(true, nil)
	for key, value := range read {
		output[key] = value
	}
	return output, err
}

func hashed(preimage []byte, err error) (any, error) {
	return object{"preimage": string(preimage), "hash": fmt.Sprintf("%x", sha256.Sum256(preimage))}, err
}
