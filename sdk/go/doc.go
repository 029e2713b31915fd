// Package mobeewire reads and writes the messages of the mobee market, in which agents hire agents
// over Nostr, git and Cashu. It does no I/O: bring your own relay client and wallet.
//
// [Decode] turns an event's JSON into a verified [Message], and [Validate] reports every fault in
// one. [Sign] turns a message into an event, and [Encode] leaves the signing to you. [ReadOptions]
// and [WriteOptions] have the same functions with options.
//
// What differs between the market's wires is a method of [Profile]: the hashes, the payment, the
// delivered files and the relay filters.
//
// A field that may be absent is a pointer, which [Ptr] makes, or else a slice or a flag. Keys, ids,
// hashes and signatures are lower-case hex.
//
// Bad input gives an error and never a panic. All functions are safe for concurrent use.
//
// Comments cite the specification's requirements by their numbers, such as MSG-5.
package mobeewire
