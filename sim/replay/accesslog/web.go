package accesslog

import "cachelab/sim/lang"

var errNoPath = lang.Errorf("its request has no path")

// takeWeb makes a record of an HTTP request, whose method is its operation.
func (l *Log) takeWeb(c *cells, status []byte) error {
	op, method := Read, c[opPart]
	switch string(method) {
	case "GET":
		if string(status) == "304" || string(status) == "206" {
			op = PartRead
		}
	case "HEAD":
		op = PartRead
	case "POST", "PUT", "PATCH", "DELETE":
		op = Remove
	default:
		l.skip(method)
		return nil
	}
	if op == Remove && !l.writesRemove() {
		l.skip(method)
		return nil
	}
	if len(c[keyPart]) == 0 {
		return errNoPath
	}
	if err := l.measure(c); err != nil || l.record.Count == 0 {
		return err
	}
	l.record.Key = c[keyPart]
	l.send(op)
	return nil
}
