package accesslog

import (
	"bytes"

	"cachelab/sim/lang"
)

// twitterLine is a line of Twitter's cache traces: time,key,key size,value size,client,operation,TTL
type twitterLine struct {
	time, key, op []byte
	size          int
	noValue       bool // as in a read that missed when it was logged
}

var errNotTwitter = lang.Errorf("is not like time,key,key size,value size,client,operation,TTL")

func isTwitterLine(line []byte) bool {
	_, ok := parseTwitter(line)
	return ok
}

// parseTwitter works from both ends, since a key may hold commas, and is not quoted.
func parseTwitter(line []byte) (t twitterLine, ok bool) {
	t.time, line, _ = bytes.Cut(trim(line), []byte(","))
	var after [5][]byte
	for i := len(after) - 1; i >= 0; i-- {
		comma := bytes.LastIndexByte(line, ',')
		if comma < 0 {
			return t, false
		}
		after[i] = line[comma+1:]
		line = line[:comma]
	}
	keySize, hasKeySize := digits(after[0])
	valueSize, hasValueSize := digits(after[1])
	_, hasTTL := digits(after[4])
	_, _, hasTime := decimal(t.time)
	t.key, t.op, t.size = line, after[3], keySize+valueSize
	t.noValue = valueSize == 0
	return t, hasTime && hasKeySize && hasValueSize && hasTTL && len(t.key) > 0 && t.size <= MaxSize && actionOf(t.op) != unknown && t.op[0] > '9'
}

func (l *Log) readTwitter() error {
	return l.eachServerLine(func(line []byte) (err error) {
		t, ok := parseTwitter(line)
		if !ok {
			return errNotTwitter
		}
		if l.readsTimes() {
			if l.record.Time, err = l.clock.read(t.time); err != nil {
				return err
			}
		}
		l.record.Key = t.key
		l.record.Size = t.size
		if does := actionOf(t.op); does == reads && t.noValue {
			l.send(PartRead)
		} else {
			l.perform(does, t.op)
		}
		return nil
	})
}
