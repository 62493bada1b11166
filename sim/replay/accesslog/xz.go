package accesslog

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"

	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"
)

// xzReader checks for the footer, since the library takes a file that is cut between two blocks as whole.
type xzReader struct {
	*xz.Reader
	tail []byte // of the file, without its padding
}

func newXZReader(raw io.Reader) (r *xzReader, err error) {
	r = &xzReader{}
	r.Reader, err = xz.NewReader(bufio.NewReader(io.TeeReader(raw, r)))
	return r, err
}

const xzFooterEnd = "YZ"

func (r *xzReader) Write(raw []byte) (int, error) {
	unpadded := bytes.TrimRight(raw, "\x00")
	r.tail = append(r.tail[max(0, len(r.tail)-len(xzFooterEnd)):], unpadded[max(0, len(unpadded)-len(xzFooterEnd)):]...)
	return len(raw), nil
}

func (r *xzReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if err == io.EOF && !bytes.HasSuffix(r.tail, []byte(xzFooterEnd)) {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// xzWindow is what the first block asks for. The library has no limit, and allocates it at once.
func xzWindow(head []byte) int64 {
	const blockFlags, lzma2 = 13, "\x21\x01"
	if len(head) <= blockFlags {
		return 0
	}
	filters := head[blockFlags+1:]
	for _, hasSize := range []byte{0x40, 0x80} {
		if _, n := binary.Uvarint(filters); n > 0 && head[blockFlags]&hasSize != 0 {
			filters = filters[n:]
		}
	}
	code, found := bytes.CutPrefix(filters, []byte(lzma2))
	if !found || len(code) == 0 {
		return 0
	}
	window, _ := lzma.DecodeDictCap(code[0])
	return window
}
