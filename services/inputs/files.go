package inputs

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

func isFileName(name string) bool {
	const longest = 255 // in bytes, on the usual file systems
	return filepath.IsLocal(name) && name != "." && !strings.ContainsAny(name, "/\\\x00") && len(name) <= longest
}

// File refuses a name, or a folder for it, that a page could not be shown.
func File(folder, name string) error {
	if !isFileName(name) {
		return fault.New(fault.InvalidArgument, "%.300q cannot name a file", name).WithHint("Give a name without a folder.")
	}
	if folder != "" && slices.ContainsFunc(strings.Split(folder, "/"), func(part string) bool { return !isFileName(part) }) {
		return fault.New(fault.InvalidArgument, "%.300q cannot name a folder", folder).WithHint("Give plain names with / between them, such as album/side.")
	}
	return nil
}

// UploadName is what a run calls a file: its name, or that of the folder with which it goes.
func UploadName(file *saccadev1.File) string {
	top, _, _ := strings.Cut(file.GetFolder(), "/")
	return cmp.Or(top, file.GetName())
}

// UploadNames lists what a run may upload, in order.
func UploadNames(spec *saccadev1.RunSpec) (names []string) {
	for _, file := range spec.GetFiles() {
		names = append(names, UploadName(file))
	}
	slices.Sort(names)
	return slices.Compact(names)
}
