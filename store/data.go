package store

import "bytes"

// WriteData keeps a copy of content under name, in the background and as safely
// as a slot. It is for what outlives any one run, such as best scores. Data is
// not listed with the slots, and only a failure gives a notice.
func (s *Store) WriteData(name string, content []byte) {
	r := record{payload: bytes.Clone(content)}
	s.entry(OfData, name).save(func() (record, error) { return r, nil })
}

// ReadData returns what was last written under name. Like [Store.Load], it falls back to the previous copy and reports problems
// as notices. If a write is under way, it returns that content without waiting.
func (s *Store) ReadData(name string) ([]byte, error) {
	r, err := s.entry(OfData, name).loadLatest(nil)
	return bytes.Clone(r.payload), err
}
