// Package accesslog reads the requests in a log, in any of its formats, and accounts for every line.
package accesslog

import (
	"bufio"
	"bytes"
	"io"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cachelab/sim/lang"
)

// The limits of a log. docs/replay.md states them.
const (
	MaxLineBytes   = 1 << 20
	MaxWindowBytes = 128 << 20 // that zstd or xz may need to decompress
	MaxSize        = 1 << 40
	MaxCounted     = 10_000_000_000 // requests, through a count column
	MaxSpan        = 100 * 365 * 24 * time.Hour
)

// headBytes is how much of a log is looked at to learn its shape.
const headBytes = 64 << 10

// Op is what a record does to the cache.
type Op uint8

const (
	Read     Op = iota
	PartRead    // a read whose size is not the entry's, such as a 304
	Remove      // a write or a delete
)

// Record is one thing that a log asks of the cache.
type Record struct {
	Key   []byte
	ID    uint64 // in place of Key, if the log is Numeric
	Op    Op
	Size  int
	Time  time.Duration // since the first record; it never goes back
	Count int           // of reads that the record stands for
}

// Log is an open log. Its Format has the name that was given or found.
type Log struct {
	Format
	Summary

	source    *source
	text      *bufio.Reader
	head      []byte
	looksLike string // a format, or empty
	lines     lineReader
	clock     clock
	faults    faults
	advice    []lang.Text
	counted   int

	record Record
	emit   func(*Record) error
	failed error // ends the reading
}

// Open learns a log's format, and checks the settings against it.
func Open(r io.Reader, f Format) (*Log, error) {
	if err := f.Check(); err != nil {
		return nil, err
	}
	source, err := decompress(r)
	if err != nil {
		return nil, err
	}
	l := &Log{Format: f, source: source, clock: clock{unit: f.TimeUnit}, record: Record{Count: 1}}
	if err = l.identify(); err == nil {
		err = l.fits()
	}
	if err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// Close frees the decompressor. It leaves the reader open.
func (l *Log) Close() { l.source.close() }

func (l *Log) Numeric() bool   { return l.Name == Oracle }
func (l *Log) HasSizes() bool  { return l.NeedSizes || l.Size != "" }
func (l *Log) HasCounts() bool { return l.Count != "" }

func (l *Log) readsTimes() bool { return l.NeedTimes || l.Time != "" }

func (l *Log) identify() error {
	if err := l.peek(l.source, headBytes); err != nil {
		return err
	}
	if l.Name == Oracle || l.Name == "" && isOracle(l.head) {
		l.Name = Oracle
		return nil
	}
	// Keys are compared as bytes, so that text in any other encoding keeps its keys apart.
	if err := l.peek(transform.NewReader(l.text, unicode.BOMOverride(transform.Nop)), MaxLineBytes+len("\r\n")); err != nil {
		return err
	}
	l.lines.text = l.text
	switch {
	case bytes.IndexByte(l.head, 0) >= 0:
		return lang.Errorf("holds NUL bytes, so it is not text; give UTF-8 text, plain or in gzip, zstd, xz or bzip2. Unpack a zip or tar first")
	case bytes.IndexByte(l.head, '\n') < 0 && bytes.IndexByte(bytes.TrimSpace(l.head), '\r') >= 0:
		return lang.Errorf("its lines end in CR alone; save it with LF or CRLF")
	case isBlank(l.head) && len(l.head) < headBytes:
		return errNoRequests
	}
	return l.chooseFormat()
}

func (l *Log) peek(r io.Reader, buffer int) error {
	l.text = bufio.NewReaderSize(r, buffer)
	head, err := l.text.Peek(headBytes)
	l.head = bytes.Clone(head)
	if err == io.EOF {
		return nil
	}
	return err
}

// Each calls emit for every record, which is only lent. A log with no request is an error.
func (l *Log) Each(emit func(*Record) error) error {
	l.emit = emit
	read := map[string]func() error{
		Lines: l.readLines, Table: l.readTable, Combined: l.readCombined, W3C: l.readW3C,
		JSONL: l.readJSONL, Monitor: l.readMonitor, Twitter: l.readTwitter, Oracle: l.readOracle,
	}[l.Name]
	if err := read(); err != nil {
		return err
	}
	l.Span = l.clock.latest
	return l.verdict()
}

// send passes the record in hand on.
func (l *Log) send(op Op) {
	if op == Remove {
		l.Removals++
	} else {
		l.Requests += l.record.Count
	}
	l.record.Op = op
	if l.failed == nil {
		l.failed = l.emit(&l.record)
	}
}

// perform sends the record in hand if its action, which the log calls name, reaches the cache.
func (l *Log) perform(a action, name []byte) {
	switch {
	case a == reads:
		l.send(Read)
	case a == writes && l.writesRemove():
		l.Written++
		l.send(Remove)
	case a == deletes:
		l.send(Remove)
	default:
		l.skip(name)
	}
}
