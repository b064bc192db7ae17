//go:build !race

package main

// reportLeaks does its work only in a build with the race detector.
func reportLeaks() {}
