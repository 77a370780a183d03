//go:build !linux

package gcpolicy

func adviseHugePages([]byte) {}

func skipToHugePages() {}
