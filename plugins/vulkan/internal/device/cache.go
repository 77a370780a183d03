package device

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"github.com/google/renameio/v2/maybe"

	"github.com/outpass-dev/outpass/plugins/vulkan/internal/vk"
)

const (
	cacheSuffix   = ".v1.pipeline"
	maxCacheFiles = 1024
	// emptyCacheBytes is the size of Vulkan's own header. A driver that writes no more has cached nothing.
	emptyCacheBytes = 32
)

// diskCache is a folder with a file for each pipeline: a checksum, then the driver's data.
// Files are replaced whole, so runs may share the folder. It only saves time: a fault is a miss.
type diskCache string

// withCache runs compile with the driver's data from an earlier run, or else keeps what it produces.
func (d *Device) withCache(s Shader, compile func(vk.PipelineCache) error) error {
	if d.options.CacheDir == "" {
		return compile(0)
	}
	disk, key := diskCache(d.options.CacheDir), d.cacheKey(s)
	data := disk.load(key)
	var cache vk.PipelineCache
	if vk.CreatePipelineCache(d.handle, &vk.PipelineCacheCreateInfo{
		SType: vk.StructureTypePipelineCacheCreateInfo, InitialDataSize: uintptr(len(data)), InitialData: unsafe.Pointer(first(data)),
	}, &cache) != vk.Success {
		return compile(0)
	}
	defer vk.DestroyPipelineCache(d.handle, cache)
	if err := compile(cache); err != nil || data != nil {
		return err
	}
	var size uintptr
	if vk.GetPipelineCacheData(d.handle, cache, &size, nil) == vk.Success && size > emptyCacheBytes {
		data = make([]byte, size)
		if vk.GetPipelineCacheData(d.handle, cache, &size, unsafe.Pointer(&data[0])) == vk.Success {
			disk.store(key, data[:size])
		}
	}
	return nil
}

func (d *Device) cacheKey(s Shader) string {
	p := &d.adapter.properties
	hash := sha256.New()
	fmt.Fprintln(hash, p.VendorID, p.DeviceID, p.DriverVersion, p.PipelineCacheUUID, s.Entry, s.Slots, s.PushConstantBytes)
	binary.Write(hash, binary.LittleEndian, s.Code)
	return hex.EncodeToString(hash.Sum(nil))
}

func (c diskCache) path(key string) string { return filepath.Join(string(c), key+cacheSuffix) }

// load returns nil for a damaged file, which could crash a driver.
func (c diskCache) load(key string) []byte {
	file, err := os.ReadFile(c.path(key))
	if err != nil || len(file) < sha256.Size {
		return nil
	}
	data := file[sha256.Size:]
	if sum := sha256.Sum256(data); !bytes.HasPrefix(file, sum[:]) {
		return nil
	}
	return data
}

func (c diskCache) store(key string, data []byte) {
	sum := sha256.Sum256(data)
	if os.MkdirAll(string(c), 0o700) == nil && maybe.WriteFile(c.path(key), append(sum[:], data...), 0o600) == nil {
		c.trim(maxCacheFiles)
	}
}

// trim removes the oldest files once there are more than limit.
func (c diskCache) trim(limit int) {
	entries, _ := os.ReadDir(string(c))
	if len(entries) <= limit {
		return
	}
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), cacheSuffix) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range files[min(len(files), limit*3/4):] {
		os.Remove(filepath.Join(string(c), old.Name()))
	}
}
