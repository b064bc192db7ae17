package command

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/saccade-run/saccade/cmd/internal/output"
	"github.com/saccade-run/saccade/services/fault"
)

// save writes what a command made to a file, and gives the result that says so.
func save(name string, data []byte) (output.Result, error) {
	path, err := filepath.Abs(name)
	var file *os.File
	if err == nil {
		file, err = os.Create(path)
	}
	if err != nil {
		return output.Result{}, fault.New(fault.InvalidArgument, "cannot write the output: %w", err).
			WithHint("Give --output a file in a folder that exists, and that you can write to.")
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return output.Result{}, fault.New(fault.StorageFailed, "the output is incomplete: %w", err).WithHint("Free some space, or give --output a file on another disk.")
	}
	return output.Result{Text: "wrote " + path, JSON: output.With("path", path)}, nil
}
