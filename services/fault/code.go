package fault

import "google.golang.org/grpc/codes"

// Code names a kind of fault. Programs rely on these names.
type Code string

// The codes. docs/api.md explains each.
const (
	InvalidArgument   Code = "INVALID_ARGUMENT"
	InvalidSelector   Code = "INVALID_SELECTOR"
	MissingCredential Code = "MISSING_CREDENTIAL"
	SessionNotFound   Code = "SESSION_NOT_FOUND"
	BrowserNotFound   Code = "BROWSER_NOT_FOUND"
	BrowserNotRunning Code = "BROWSER_NOT_RUNNING"
	NavigationFailed  Code = "NAVIGATION_FAILED"
	PageCrashed       Code = "PAGE_CRASHED"
	ElementNotFound   Code = "ELEMENT_NOT_FOUND"
	AmbiguousSelector Code = "AMBIGUOUS_SELECTOR"
	Timeout           Code = "TIMEOUT"
	DialogOpen        Code = "DIALOG_OPEN"
	ScriptFailed      Code = "SCRIPT_FAILED"
	NotFound          Code = "NOT_FOUND"
	Unauthenticated   Code = "UNAUTHENTICATED"
	PermissionDenied  Code = "PERMISSION_DENIED"
	ResourceExhausted Code = "RESOURCE_EXHAUSTED"
	StorageFailed     Code = "STORAGE_FAILED"
	Cancelled         Code = "CANCELLED"
	Unavailable       Code = "UNAVAILABLE"
	Unimplemented     Code = "UNIMPLEMENTED"
	Internal          Code = "INTERNAL"
)

var grpcCodes = map[Code]codes.Code{
	InvalidArgument:   codes.InvalidArgument,
	InvalidSelector:   codes.InvalidArgument,
	MissingCredential: codes.FailedPrecondition,
	SessionNotFound:   codes.NotFound,
	BrowserNotFound:   codes.FailedPrecondition,
	BrowserNotRunning: codes.FailedPrecondition,
	NavigationFailed:  codes.FailedPrecondition,
	PageCrashed:       codes.Aborted,
	ElementNotFound:   codes.NotFound,
	AmbiguousSelector: codes.FailedPrecondition,
	Timeout:           codes.DeadlineExceeded,
	DialogOpen:        codes.FailedPrecondition,
	ScriptFailed:      codes.InvalidArgument,
	NotFound:          codes.NotFound,
	Unauthenticated:   codes.Unauthenticated,
	PermissionDenied:  codes.PermissionDenied,
	ResourceExhausted: codes.ResourceExhausted,
	StorageFailed:     codes.FailedPrecondition,
	Cancelled:         codes.Canceled,
	Unavailable:       codes.Unavailable,
	Unimplemented:     codes.Unimplemented,
}

func (c Code) grpc() codes.Code {
	if code, ok := grpcCodes[c]; ok {
		return code
	}
	return codes.Internal
}
