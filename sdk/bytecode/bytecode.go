// Package bytecode reads every version of MLIR's bytecode up to 6, and writes version 6.
//
// Builtin types and attributes have binary encodings. Those of other dialects are held as
// text, as MLIR holds them for the dialects in scope. An op's inherent attributes are laid out
// as MLIR lays out its properties, which follows from its [ir.OpDef]: so that must declare exactly
// the attributes that MLIR's op has, and agree on which may be absent.
// The order of use lists is neither written nor restored.
package bytecode

import "strings"

const magic = "ML\xefR"

// Is reports whether data begins as bytecode does.
func Is(data string) bool { return strings.HasPrefix(data, magic) }

// The first version with each feature.
const (
	withDialectVersions = 1 + iota
	withRegionSections
	withUseListOrders
	withOptionalArgLocs
	withProperties
	withPackedSegments

	latestVersion = withPackedSegments
)

// The sections of a file.
const (
	stringSection = iota
	dialectSection
	termSection
	termOffsetSection
	irSection
	resourceSection
	resourceOffsetSection
	dialectVersionSection
	propertySection
	sectionCount

	alignedSection = 0x80 // a flag beside the number
	paddingByte    = 0xcb
)

// The parts that an op may have.
const (
	hasAttrs = 1 << iota
	hasResults
	hasOperands
	hasSuccessors
	hasRegions
	hasUseListOrders
	hasProperties
)

// The kinds of resource.
const (
	blobResource = iota
	boolResource
	stringResource
)

// The encodings of builtin attributes.
const (
	arrayCode = iota
	dictCode
	stringCode
	typedStringCode
	flatSymbolCode
	symbolCode
	typeAttrCode
	unitCode
	intCode
	floatCode
	callSiteCode
	filePositionCode
	fusedCode
	fusedWithMetadataCode
	nameLocCode
	unknownLocCode
	denseResourceCode
	denseArrayCode
	denseCode
	denseStringsCode
	sparseCode
	distinctCode
	fileRangeCode
)

// The encodings of builtin types.
const (
	integerCode = iota
	indexCode
	functionCode
	firstFloatCode // then one for each of floatNames
	complexCode    = iota + len(floatNames) - 1
	memRefCode
	memRefWithSpaceCode
	noneCode
	tensorCode
	tensorWithEncodingCode
	tupleCode
	unrankedMemRefCode
	unrankedMemRefWithSpaceCode
	unrankedTensorCode
	vectorCode
	scalableVectorCode
)

var floatNames = [...]string{"bf16", "f16", "f32", "f64", "f80", "f128"}
