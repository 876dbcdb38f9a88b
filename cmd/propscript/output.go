package main

import (
	"cmp"
	"io"
	"os"
)

// checkedOutput keeps the first failure to write, for those who ignore it, as cobra's help does.
type checkedOutput struct {
	io.Writer
	err error
}

func (o *checkedOutput) Write(p []byte) (int, error) {
	n, err := o.Writer.Write(p)
	o.err = cmp.Or(o.err, err)
	return n, err
}

func fileBehind(w io.Writer) (*os.File, bool) {
	if checked, ok := w.(*checkedOutput); ok {
		w = checked.Writer
	}
	file, ok := w.(*os.File)
	return file, ok
}
