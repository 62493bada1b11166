package tui

import "os"

// keyboard tells when its terminal has gone. No SIGHUP comes if the shell
// ignores it, and Bubble Tea would go on drawing for nobody.
type keyboard struct {
	*os.File
	hangUp func()
}

func (k keyboard) Read(p []byte) (int, error) {
	n, err := k.File.Read(p)
	if err != nil {
		k.hangUp()
	}
	return n, err
}
