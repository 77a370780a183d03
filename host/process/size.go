package process

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

const sizePrefixes = "KMGT"

// ParseSize reads a number of bytes, such as "4096", "512MiB" or "2G". Each prefix is a power of 1024.
func ParseSize(text string) (int64, error) {
	digits, shift := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "B"), "I"), 0
	if i := strings.IndexAny(digits, sizePrefixes); i >= 0 && i == len(digits)-1 {
		digits, shift = digits[:i], 10*(1+strings.IndexByte(sizePrefixes, digits[i]))
	}
	n, err := strconv.ParseInt(strings.TrimSpace(digits), 10, 64)
	if err != nil || n <= 0 || n > math.MaxInt64>>(shift+4) {
		return 0, fmt.Errorf("'%s' is not a size such as 512MiB or 2GiB", text)
	}
	return n << shift, nil
}

// FormatSize is the reverse of [ParseSize].
func FormatSize(n int64) string {
	unit := "B"
	for i := 0; i < len(sizePrefixes) && n != 0 && n%1024 == 0; i++ {
		n, unit = n/1024, sizePrefixes[i:i+1]+"iB"
	}
	return strconv.FormatInt(n, 10) + unit
}
