package socket

// keepPrivate has nothing to do on Windows, where a socket takes its folder's access list.
func keepPrivate() (restore func()) { return func() {} }
