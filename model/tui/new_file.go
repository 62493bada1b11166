package tui

import (
	"errors"
	"os"

	"cachelab/sim/lang"
)

// writeNew never writes over a file.
func writeNew(name, text string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, os.ErrExist) {
		return lang.Errorf("that file exists; choose another name")
	} else if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
