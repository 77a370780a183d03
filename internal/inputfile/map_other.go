//go:build !unix

package inputfile

func mapFile(string, int64) []byte { return nil }
