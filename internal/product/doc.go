// Package product holds only tests: those of Outpass as a whole, with every bundled plugin.
package product
