package store

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
)

// Settings are the player's choices, by dotted keys such as "audio.music".
// Letter case does not matter in a key, and "version" is taken.
//
// A getter takes the default and the valid range. An invalid value gives the default and one InvalidSetting notice, and stays
// in the file until the key is set. A setter takes effect at once, and writes in the background.
type Settings struct {
	store *Store
	path  string

	mu       sync.Mutex
	values   map[string]value // by key in lower case
	unsaved  map[string]value // changes not yet on disk; nil is a removal
	reported map[string]bool  // keys whose value has had its notice
	failing  bool             // the last write failed, and the player was told
}

// A value is whatever TOML can hold: bool, int64, float64, string, a list of values and more.
type value = any

// Bool returns a setting that is on or off.
func (s *Settings) Bool(key string, fallback bool) bool {
	v := s.get(key)
	on, ok := v.(bool)
	if !ok {
		s.reject(key, v, func() string { return "true or false" })
		return fallback
	}
	return on
}

// Int returns a whole number from lo to hi.
func (s *Settings) Int(key string, fallback, lo, hi int) int {
	v := s.get(key)
	n, ok := v.(int64)
	if f, isFloat := v.(float64); isFloat && f == math.Trunc(f) && math.Abs(f) < 1<<53 {
		n, ok = int64(f), true
	}
	if !ok || n < int64(lo) || n > int64(hi) {
		s.reject(key, v, func() string { return fmt.Sprintf("a whole number from %d to %d", lo, hi) })
		return fallback
	}
	return int(n)
}

// Float returns a number from lo to hi.
func (s *Settings) Float(key string, fallback, lo, hi float64) float64 {
	v := s.get(key)
	f, ok := v.(float64)
	if n, isInt := v.(int64); isInt {
		f, ok = float64(n), true
	}
	if !ok || math.IsNaN(f) || f < lo || f > hi {
		s.reject(key, v, func() string { return fmt.Sprintf("a number from %v to %v", lo, hi) })
		return fallback
	}
	return f
}

// String returns any text.
func (s *Settings) String(key, fallback string) string {
	v := s.get(key)
	text, ok := v.(string)
	if !ok {
		s.reject(key, v, func() string { return "text in quotes" })
		return fallback
	}
	return text
}

// Choice returns one of choices, spelled as it is there whatever its case in
// the file. [Settings.SetString] sets it.
func (s *Settings) Choice(key, fallback string, choices ...string) string {
	v := s.get(key)
	text, ok := v.(string)
	if n, isInt := v.(int64); isInt { // for choices such as "auto", "1" and "2"
		text, ok = fmt.Sprint(n), true
	}
	for _, choice := range choices {
		if ok && strings.EqualFold(text, choice) {
			return choice
		}
	}
	s.reject(key, v, func() string { return "one of " + strings.Join(choices, ", ") })
	return fallback
}

// Strings returns a list of text, which may be empty. Text by itself is a list of one.
func (s *Settings) Strings(key string, fallback []string) []string {
	v := s.get(key)
	if text, ok := v.(string); ok {
		return []string{text}
	}
	items, ok := v.([]value)
	list := make([]string, len(items))
	for i := 0; ok && i < len(items); i++ {
		list[i], ok = items[i].(string)
	}
	if !ok {
		s.reject(key, v, func() string { return "a list of text in quotes" })
		return fallback
	}
	return list
}

// Has reports whether key has a value, valid or not.
func (s *Settings) Has(key string) bool { return s.get(key) != nil }

// Reject reports a value that a getter accepted but the caller cannot use, such as an unknown name of a keyboard key. want says
// what would be valid.
func (s *Settings) Reject(key, want string) { s.reject(key, s.get(key), func() string { return want }) }

// SetBool sets a setting that is on or off.
func (s *Settings) SetBool(key string, on bool) { s.set(key, on) }

// SetInt sets a whole number.
func (s *Settings) SetInt(key string, n int) { s.set(key, int64(n)) }

// SetFloat sets a number. NaN unsets it.
func (s *Settings) SetFloat(key string, f float64) {
	if math.IsNaN(f) {
		s.Unset(key)
		return
	}
	s.set(key, f)
}

// SetString sets text, or a choice.
func (s *Settings) SetString(key, text string) { s.set(key, validText(text)) }

// SetStrings sets a list of text.
func (s *Settings) SetStrings(key string, list []string) {
	items := make([]value, len(list))
	for i, text := range list {
		items[i] = validText(text)
	}
	s.set(key, items)
}

// Unset removes key from the file, so that its default applies again.
func (s *Settings) Unset(key string) { s.set(key, nil) }

func validText(text string) string { return strings.ToValidUTF8(text, "\ufffd") }

func (s *Settings) get(key string) value {
	s.mu.Lock()
	defer s.mu.Unlock()
	// Convert to lower case in a stack buffer, so that a getter does not allocate.
	return s.values[string(appendLower(make([]byte, 0, 128), key))]
}

func (s *Settings) set(key string, v value) {
	if key = lowerKey(key); key == versionKey {
		s.store.notices.log.Warn("store: the key is taken by the settings file itself", "key", key)
		return
	}
	s.mu.Lock()
	changed := !equal(s.values[key], v)
	if changed {
		s.values[key], s.unsaved[key] = v, v
		delete(s.reported, key)
	}
	s.mu.Unlock()
	if changed {
		s.persist()
	}
}

// reject reports v, unless it is absent or has been reported already.
func (s *Settings) reject(key string, v value, want func() string) {
	if v == nil {
		return
	}
	s.mu.Lock()
	known := s.reported[string(appendLower(make([]byte, 0, 128), key))]
	if !known {
		s.reported[lowerKey(key)] = true
	}
	s.mu.Unlock()
	if !known {
		s.post(InvalidSetting, key, s.path, fmt.Errorf("%s is %.60s, and must be %s", key, formatValue(v), want()))
	}
}

func (s *Settings) post(kind Kind, key, path string, err error) {
	s.store.notices.post(Notice{Kind: kind, Subject: OfSettings, Name: key, Path: path, Err: err})
}

// equal compares a with b, which is a value that a setter can make.
func equal(a, b value) bool {
	if list, ok := b.([]value); ok {
		other, ok := a.([]value)
		return ok && slices.Equal(other, list)
	}
	return a == b
}
