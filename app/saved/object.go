package saved

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"curbside/internal/fault"
)

// The format ties each key to a field just once, for both writing and reading.
// These are the parts that it is made of.

// A value is one in the JSON, tied to where an analysis keeps it.
type value struct {
	encode func() ([]byte, error) // gives nil to leave the key out
	decode func([]byte) error
}

type member struct {
	key string
	value
}

func key(name string, v value) member { return member{key: name, value: v} }

// object returns a JSON object whose keys keep their order. It is left out if they all are.
func object(members ...member) value {
	return value{
		encode: func() ([]byte, error) { return encodeMembers(members) },
		decode: func(text []byte) error { return decodeMembers(members, text) },
	}
}

func encodeMembers(members []member) ([]byte, error) {
	var pairs [][]byte
	for _, m := range members {
		text, err := m.encode()
		if err != nil {
			return nil, under(m.key, err)
		}
		if text != nil {
			pairs = append(pairs, fmt.Appendf(nil, "%q:%s", m.key, text))
		}
	}
	if pairs == nil {
		return nil, nil
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(pairs, []byte(","))), nil
}

// decodeMembers refuses a key that it does not know, since ignoring a setting would give other results.
func decodeMembers(members []member, text []byte) error {
	var given map[string]json.RawMessage
	err := json.Unmarshal(text, &given)
	if err != nil || given == nil {
		return errors.New("it should be keys and values between braces")
	}
	var known []string
	for _, m := range members {
		known = append(known, m.key)
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		at := slices.Index(known, name)
		if at < 0 {
			return fmt.Errorf("the key %s is unknown (the nearest is %q)", fault.Quote(name), fault.ClosestName(name, known))
		}
		if err := members[at].decode(given[name]); err != nil {
			return under(name, err)
		}
	}
	return nil
}

// A keyError is a problem with the value under some keys, such as filter.hours.
type keyError struct {
	keys string
	err  error
}

func (e *keyError) Error() string { return "under " + e.keys + ", " + e.err.Error() }

func under(key string, err error) error {
	if inner, ok := errors.AsType[*keyError](err); ok {
		return &keyError{keys: key + "." + inner.keys, err: inner.err}
	}
	return &keyError{keys: key, err: err}
}

// A scalar is a type that JSON has.
type scalar interface {
	~string | ~bool | ~int | ~int64 | ~uint64 | ~float64
}

// always returns a value that is written even if it is zero.
func always[T scalar](field *T) value {
	encode := func() ([]byte, error) {
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false) // formulas are full of < and &
		if err := encoder.Encode(*field); err != nil {
			return nil, err
		}
		var read T
		err := json.Unmarshal(text.Bytes(), &read)
		if err != nil || read != *field {
			return nil, errors.New("the text is not UTF-8")
		}
		return text.Bytes(), nil
	}
	decode := func(text []byte) error {
		err := json.Unmarshal(text, field)
		if err != nil || string(text) == "null" {
			return fmt.Errorf("%s is the wrong kind of value", fault.Quote(string(text)))
		}
		return nil
	}
	return value{encode: encode, decode: decode}
}

// plain returns a value that is left out if it is zero.
func plain[T scalar](field *T) value { return unlessZero(field, always(field)) }

func unlessZero[T comparable](field *T, v value) value {
	encode := func() ([]byte, error) {
		var zero T
		if *field == zero {
			return nil, nil
		}
		return v.encode()
	}
	return value{encode: encode, decode: v.decode}
}

// inWords returns a value that is written as text.
func inWords[T comparable](field *T, parse func(string) (T, error), format func(T) string) value {
	encode := func() ([]byte, error) { return always(new(format(*field))).encode() }
	decode := func(text []byte) (err error) {
		var words string
		if err := always(&words).decode(text); err != nil {
			return err
		}
		*field, err = parse(words)
		return err
	}
	return value{encode: encode, decode: decode}
}

// worded is [inWords] for a value that is left out if it is zero.
func worded[T comparable](field *T, parse func(string) (T, error), format func(T) string) value {
	return unlessZero(field, inWords(field, parse, format))
}

// list returns a JSON array, which is left out if it is nil.
func list[T comparable](items *[]T, valueOf func(*T) value) value {
	encode := func() ([]byte, error) {
		if *items == nil {
			return nil, nil
		}
		texts := make([][]byte, len(*items))
		for i := range *items {
			text, err := valueOf(&(*items)[i]).encode()
			if err != nil {
				return nil, err
			}
			texts[i] = text
		}
		return fmt.Appendf(nil, "[%s]", bytes.Join(texts, []byte(","))), nil
	}
	decode := func(text []byte) error {
		var texts []json.RawMessage
		err := json.Unmarshal(text, &texts)
		if err != nil || texts == nil {
			return errors.New("it should be a list between square brackets")
		}
		if len(texts) > maxItems {
			return fmt.Errorf("a list has at most %d items", maxItems)
		}
		*items = make([]T, len(texts))
		for i, item := range texts {
			if err := valueOf(&(*items)[i]).decode(item); err != nil {
				return err
			}
		}
		return nil
	}
	return value{encode: encode, decode: decode}
}

// checked returns a value that is refused if check then fails.
func checked(v value, check func() error) value {
	decode := func(text []byte) error {
		if err := v.decode(text); err != nil {
			return err
		}
		return check()
	}
	return value{encode: v.encode, decode: decode}
}
