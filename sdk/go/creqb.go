package mobeewire

// NUT-26: a payment request as entries of a one-byte tag, a two-byte length and a value, in bech32m.
// A request is read into a tree with NUT-18's keys, as CBOR would give it.

import (
	"encoding/binary"
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/btcsuite/btcd/btcutil/bech32"
)

const creqBPrefix = "creqb"

// The tags of a request's entries.
const (
	entryID = iota + 1
	entryAmount
	entryUnit
	entrySingleUse
	entryMint
	entryDescription
	entryTransport
	entryLock
)

// The tags inside a transport or a lock. A transport's data is its target.
const (
	entryKind = iota + 1
	entryData
	entryTags
)

// The kinds of transport and of lock, by the byte that stands for each.
var (
	transportKinds = []string{"nostr", "post"}
	lockKinds      = []string{"P2PK", "HTLC"}
)

// entries has the values of each tag, in order. Nothing reads the unknown ones.
type entries struct {
	*firstError
	values map[byte][][]byte
}

func readEntries(data []byte, failure *firstError) entries {
	e := entries{failure, map[byte][][]byte{}}
	for len(data) > 0 {
		tag := data[0]
		var value []byte
		value, data = e.cutSized(data[1:], 2)
		e.values[tag] = append(e.values[tag], value)
	}
	return e
}

// cutSized splits off a value that follows its own length.
func (e entries) cutSized(data []byte, lengthSize int) (value, rest []byte) {
	length := 0
	for _, digit := range data[:min(lengthSize, len(data))] {
		length = length<<8 | int(digit)
	}
	end := lengthSize + length
	if end > len(data) {
		e.failf("an entry runs past the end")
		return nil, nil
	}
	return data[lengthSize:end], data[end:]
}

// single gives what read makes of the tag's one value, or nil if it has none. A size of 0 is any.
func (e entries) single(tag byte, size int, read func([]byte) any) any {
	values := e.values[tag]
	switch {
	case len(values) == 0:
	case len(values) > 1:
		e.failf("entry %d is repeated", tag)
	case size > 0 && len(values[0]) != size:
		e.failf("entry %d is not %d bytes", tag, size)
	default:
		return read(values[0])
	}
	return nil
}

// all gives a list of what read makes of each of the tag's values, or nil if it has none.
func (e entries) all(tag byte, read func([]byte) any) any {
	return listOrNil(mapped(e.values[tag], read))
}

func listOrNil(items []any) any {
	if len(items) == 0 {
		return nil
	}
	return items
}

func (e entries) text(data []byte) any {
	if !utf8.Valid(data) {
		e.failf("an entry is not UTF-8")
	}
	return string(data)
}

// tuple reads texts that each follow a length of one byte.
func (e entries) tuple(data []byte) any {
	tuple := []any{}
	for len(data) > 0 {
		var value []byte
		value, data = e.cutSized(data, 1)
		tuple = append(tuple, e.text(value))
	}
	return tuple
}

func (e entries) kind(names []string) any {
	return e.single(entryKind, 1, func(data []byte) any {
		if int(data[0]) >= len(names) {
			e.failf("it has the unknown kind %d of transport or lock", data[0])
			return nil
		}
		return names[data[0]]
	})
}

func readCreqB(creq string) (any, error) {
	prefix, words, version, err := bech32.DecodeNoLimitWithVersion(creq)
	if err != nil || prefix != creqBPrefix || version != bech32.VersionM {
		return nil, errors.New("it is not bech32m, or its checksum is wrong")
	}
	data, err := bech32.ConvertBits(words, 5, 8, true)
	if err != nil {
		return nil, err
	}
	// Bits that do not fill a last byte are padding, whatever they hold.
	e := readEntries(data[:len(words)*5/8], &firstError{})
	unit := e.single(entryUnit, 0, e.text)
	if unit == "\x00" {
		unit = "sat"
	}
	members := newObject()
	members.set("i", e.single(entryID, 0, e.text))
	members.set("a", e.single(entryAmount, 8, func(data []byte) any { return binary.BigEndian.Uint64(data) }))
	members.set("u", unit)
	members.set("s", e.single(entrySingleUse, 1, func(data []byte) any { return data[0] != 0 }))
	members.set("m", e.all(entryMint, e.text))
	members.set("d", e.single(entryDescription, 0, e.text))
	members.set("t", e.all(entryTransport, e.transport))
	members.set("nut10", e.single(entryLock, 0, e.lock))
	return members, e.err
}

func (e entries) transport(data []byte) any {
	inner := readEntries(data, e.firstError)
	kind, tags := inner.kind(transportKinds), inner.all(entryTags, e.tuple)
	var target any
	if kind == transportKinds[0] {
		// The target is a bare key, and its relays travel as tags.
		var relays []string
		var others []any
		for _, tag := range itemsOf(tags) {
			if texts := textsOf(tag); len(texts) > 0 && texts[0] == "r" {
				relays = append(relays, texts[1:]...)
			} else {
				others = append(others, tag)
			}
		}
		target = inner.single(entryData, 32, func(key []byte) any { return nprofile(key, relays) })
		tags = listOrNil(others)
	} else {
		target = inner.single(entryData, 0, e.text)
	}
	members := newObject()
	members.set("t", kind)
	members.set("a", target)
	members.set("g", tags)
	return members
}

func (e entries) lock(data []byte) any {
	inner := readEntries(data, e.firstError)
	members := newObject()
	members.set("k", inner.kind(lockKinds))
	members.set("d", inner.single(entryData, 0, e.text))
	members.set("t", inner.all(entryTags, e.tuple))
	return members
}

// nprofile gives a public key and its relays as NIP-19 does. No relay is longer than 255 bytes.
func nprofile(pubkey []byte, relays []string) string {
	data := append([]byte{0, byte(len(pubkey))}, pubkey...)
	for _, relay := range relays {
		data = append(append(data, 1, byte(len(relay))), relay...)
	}
	text, _ := bech32.EncodeFromBase256("nprofile", data) // Any bytes can be encoded.
	return text
}

// writeCreqB gives a private job's request in lower case. Such a request has passed its schema, so
// it is in sat, is for one use, and has one transport, which leads to the seller.
func writeCreqB(request *PaymentRequest, seller []byte) string {
	transport := slices.Concat(entry(entryKind, []byte{0}), entry(entryData, seller))
	for _, tag := range request.Transports[0].Tags {
		var tuple []byte
		for _, text := range tag {
			tuple = append(append(tuple, byte(len(text))), text...)
		}
		transport = append(transport, entry(entryTags, tuple)...)
	}
	data := slices.Concat(
		entry(entryID, []byte(*request.ID)),
		entry(entryAmount, binary.BigEndian.AppendUint64(nil, *request.Amount)),
		entry(entryUnit, []byte{0}),
		entry(entrySingleUse, []byte{1}),
	)
	for _, mint := range request.Mints {
		data = append(data, entry(entryMint, []byte(mint))...)
	}
	data = append(data, entry(entryTransport, transport)...)
	words, _ := bech32.ConvertBits(data, 8, 5, true) // Any bytes can be encoded.
	text, _ := bech32.EncodeM(creqBPrefix, words)
	return text
}

func entry(tag byte, value []byte) []byte {
	return append(binary.BigEndian.AppendUint16([]byte{tag}, uint16(len(value))), value...)
}
