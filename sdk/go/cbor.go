package mobeewire

// Reads the CBOR of a payment request into the same tree as JSON is read into. CBOR's undefined,
// which JavaScript wallets write for what is absent, is nil.

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/fxamacker/cbor/v2"
)

var (
	plainCBOR = cborMode(nil)
	// This mode is slower. It also takes a key that Go cannot hash, such as an array, and tells a
	// null key from an undefined one.
	anyKeyCBOR = cborMode(reflect.TypeFor[map[cborKey]any]())
)

func cborMode(mapType reflect.Type) cbor.DecMode {
	// The options are sound, so there is no error. The input's size bounds the number of items.
	mode, _ := cbor.DecOptions{
		DefaultMapType:   mapType,
		DupMapKey:        cbor.DupMapKeyEnforcedAPF,
		TagsMd:           cbor.TagsForbidden,
		MaxNestedLevels:  16,
		MaxArrayElements: maxJSONBytes,
		MaxMapPairs:      maxJSONBytes,
	}.DecMode()
	return mode
}

// readCBOR gives the first item, and whether more bytes follow it.
func readCBOR(data []byte) (value any, hasTrailingBytes bool, err error) {
	var item any
	rest, err := plainCBOR.UnmarshalFirst(data, &item)
	if err != nil {
		item = nil
		rest, err = anyKeyCBOR.UnmarshalFirst(data, &item)
	}
	return treeOf(item), len(rest) > 0, err
}

// A cborKey is a key's text. Any other key is notText, and then something that tells it apart.
type cborKey string

// No text has this byte.
const notText = "\xff"

func (k *cborKey) UnmarshalCBOR(data []byte) error {
	var key any
	err := anyKeyCBOR.Unmarshal(data, &key)
	*k = cborKey(notText + string(data))
	if text, isText := key.(string); isText {
		*k = cborKey(text)
	}
	return err
}

func keyText(key any) string {
	switch key := key.(type) {
	case string:
		return key
	case cborKey:
		return string(key)
	}
	return fmt.Sprintf("%s%T %[2]v", notText, key)
}

func treeOf(item any) any {
	switch item := item.(type) {
	case []any:
		return mapped(item, treeOf)
	case map[any]any:
		return objectOf(item)
	case map[cborKey]any:
		return objectOf(item)
	}
	return item
}

func objectOf[Key comparable](entries map[Key]any) *object {
	members := newObject()
	for key, member := range entries {
		members.set(keyText(key), treeOf(member))
	}
	slices.Sort(members.keys) // Findings then come in the same order each time.
	return members
}
