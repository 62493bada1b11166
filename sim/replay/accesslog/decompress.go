package accesslog

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"regexp"

	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"

	"cachelab/sim/lang"
)

// source is a log's bytes, decompressed if need be.
type source struct {
	data   io.Reader
	method string // empty for none
	close  func()
}

var bzip2Magic = regexp.MustCompile(`^BZh[1-9](1AY&SY|\x17rE8P)`)

func decompress(r io.Reader) (*source, error) {
	raw := bufio.NewReaderSize(r, headBytes)
	head, err := raw.Peek(64)
	if err != nil && err != io.EOF {
		return nil, err
	}
	starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	s := &source{data: raw, close: func() {}}
	err = nil
	switch {
	case starts("\x1f\x8b\x08"), string(head) == "\x1f\x8b":
		s.method = "gzip"
		s.data, err = gzip.NewReader(raw)
	case starts("\x28\xb5\x2f\xfd"), starts("\x50\x2a\x4d\x18"): // pzstd begins with a frame to skip
		s.method = "zstd"
		var decoder *zstd.Decoder
		decoder, err = zstd.NewReader(raw, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(MaxWindowBytes))
		s.data, s.close = decoder, decoder.Close
	case starts("\xfd7zXZ\x00"):
		s.method = "xz"
		s.data, err = xz.NewReader(raw, MaxWindowBytes)
	case bzip2Magic.Match(head):
		s.method = "bzip2"
		s.data = bzip2.NewReader(raw)
	}
	return s, s.explain(err)
}

func (s *source) Read(p []byte) (int, error) {
	n, err := s.data.Read(p)
	return n, s.explain(err)
}

func (s *source) explain(err error) error {
	_, ofTheFile := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil, err == io.EOF, s.method == "", ofTheFile:
		return err
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, xz.ErrBuf):
		return lang.Errorf("the %s data is cut short; copy it again, or replay what there is: %s -dc FILE | cachelab replay -", s.method, s.method)
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded), errors.Is(err, xz.ErrMemlimit):
		return lang.Errorf("its %s window is over the limit of %d MiB; decompress it first", s.method, MaxWindowBytes>>20)
	}
	return lang.Errorf("the %s data is damaged: %w", s.method, err)
}
