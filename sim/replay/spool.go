package replay

import (
	"context"
	"io"
	"os"
	"slices"
	"unsafe"

	"cachelab/sim/lang"
)

// spool keeps a parsed log in a temporary file, so that it can be replayed
// many times without being parsed again or held in memory.
type spool struct {
	file    *os.File
	linked  bool
	records int
	bytes   int64
}

// blockHead comes before each block's columns. A column of nothing but reads is not written.
type blockHead struct{ keys, ops, sizes, times, counts, known int }

func newSpool() (*spool, error) {
	file, err := os.CreateTemp("", "cachelab-replay")
	if err != nil {
		return nil, spoolError(err)
	}
	// Where an open file can be unlinked, not even a kill leaves it behind.
	return &spool{file: file, linked: os.Remove(file.Name()) != nil}, nil
}

func spoolError(err error) error {
	return lang.Errorf("needs a temporary file of 4 to 29 bytes a request; set TMPDIR to a folder with room: %w", err)
}

func (s *spool) close() {
	if s.file.Close(); s.linked {
		os.Remove(s.file.Name())
	}
}

// memoryOf is the bytes of items with no pointers. Only this process reads them back, so they need no encoding.
func memoryOf[T any](items []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(items[0])))
}

func (b *block) columns(head blockHead) [][]byte {
	return [][]byte{memoryOf(b.keys), memoryOf(b.ops[:head.ops]), memoryOf(b.sizes), memoryOf(b.times), memoryOf(b.counts)}
}

func (s *spool) add(b *block) error {
	head := blockHead{keys: len(b.keys), sizes: len(b.sizes), times: len(b.times), counts: len(b.counts), known: b.known}
	if b.mixed {
		head.ops = len(b.ops)
	}
	for _, data := range slices.Insert(b.columns(head), 0, memoryOf([]blockHead{head})) {
		if len(data) == 0 {
			continue
		}
		if _, err := s.file.Write(data); err != nil {
			return spoolError(err)
		}
		s.bytes += int64(len(data))
	}
	s.records += len(b.keys)
	return nil
}

// each may be called from several goroutines at once.
func (s *spool) each(ctx context.Context, use func(*block)) error {
	r := io.NewSectionReader(s.file, 0, s.bytes)
	var b block
	for left := s.records; left > 0 && ctx.Err() == nil; left -= len(b.keys) {
		if err := b.load(r); err != nil {
			return spoolError(err)
		}
		use(&b)
	}
	return ctx.Err()
}

func (b *block) load(r io.Reader) error {
	var heads [1]blockHead
	if _, err := io.ReadFull(r, memoryOf(heads[:])); err != nil {
		return err
	}
	head := heads[0]
	b.keys = resized(b.keys, head.keys)
	b.ops = resized(b.ops, head.keys)
	b.sizes = resized(b.sizes, head.sizes)
	b.times = resized(b.times, head.times)
	b.counts = resized(b.counts, head.counts)
	b.mixed = head.ops > 0
	b.known = head.known
	clear(b.ops)
	for _, data := range b.columns(head) {
		if _, err := io.ReadFull(r, data); err != nil {
			return err
		}
	}
	return nil
}

func resized[T any](items []T, n int) []T { return slices.Grow(items[:0], n)[:n] }
