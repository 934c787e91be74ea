//go:build unix && !linux

package outfile

func copyAttributes(_, _ string) error { return nil }
