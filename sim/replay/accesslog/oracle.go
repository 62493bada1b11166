package accesslog

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"slices"
	"time"

	"cachelab/sim/lang"
)

// oracleRecord is libCacheSim's oracleGeneral: little-endian, with no header and no padding.
type oracleRecord [oracleBytes]byte

const oracleBytes = 24

func (r *oracleRecord) seconds() uint32 { return binary.LittleEndian.Uint32(r[0:]) }
func (r *oracleRecord) id() uint64      { return binary.LittleEndian.Uint64(r[4:]) }
func (r *oracleRecord) size() uint32    { return binary.LittleEndian.Uint32(r[12:]) }

// plausible looks at the index of the key's next request. It is used for nothing else, since it is wrong in a part of a trace.
func (r *oracleRecord) plausible() bool {
	next := int64(binary.LittleEndian.Uint64(r[16:]))
	return -1 <= next && next < 1<<40 || next == math.MaxInt64
}

func isOracle(head []byte) bool {
	if len(head) < oracleBytes || len(bytes.Trim(head, "\x00")) == 0 {
		return false
	}
	for record := range slices.Chunk(head, oracleBytes) {
		if len(record) == oracleBytes && !(*oracleRecord)(record).plausible() {
			return false
		}
	}
	return true
}

func (l *Log) readOracle() error {
	timed := l.readsTimes()
	for l.failed == nil {
		data, err := l.text.Peek(headBytes)
		if err != nil && err != io.EOF {
			return err
		}
		whole := len(data) - len(data)%oracleBytes
		for at := 0; at < whole; at += oracleBytes {
			r := (*oracleRecord)(data[at:])
			if !r.plausible() {
				return lang.Errorf("record %s is not oracle-general's 24 bytes of time, id, size and next request; check --format", lang.Number(l.Requests+1))
			}
			if timed {
				l.record.Time = l.clock.advance(time.Duration(r.seconds()) * time.Second)
			}
			l.record.ID = r.id()
			l.record.Size = int(r.size())
			l.send(Read)
		}
		if err == io.EOF {
			if whole < len(data) {
				l.advise(lang.Textf("the last record is cut short, at %d of its 24 bytes, and was left out", len(data)-whole))
			}
			break
		}
		if _, err := l.text.Discard(whole); err != nil {
			return err
		}
	}
	return l.failed
}
