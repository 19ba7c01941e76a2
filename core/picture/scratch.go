package picture

import (
	"image"
	"os"
	"runtime"
	"sync"
)

// Sizes in bytes. The pictures of all Scratches share scratchRoom, from smallScratch on. One that finds
// no room there lies in a file if it has largeScratch, though a file is several times slower.
const smallScratch, largeScratch, scratchRoom = 4 << 20, 64 << 20, 256 << 20

// A Scratch decodes pictures that are needed for one comparison only. Where the
// system allows, a large screenshot lies in a temporary file, so that the height
// of a page does not decide how much memory a run needs. The zero value is ready.
type Scratch struct {
	mu      sync.Mutex
	release []func()
}

// Decode is like the function Decode, but the pixels must not be touched after Release.
func (s *Scratch) Decode(data []byte) (*image.NRGBA, error) { return decode(data, s.reserve) }

// Frames is the same for the function Frames.
func (s *Scratch) Frames(data []byte) ([]*image.NRGBA, error) { return frames(data, s.reserve, true) }

func inMemory(size int) ([]byte, *os.File) { return Large[byte](size), nil }

func (s *Scratch) reserve(size int) (_ []byte, file *os.File) {
	if size < smallScratch {
		return inMemory(size)
	}
	pix, release := borrow(size)
	if pix == nil && size >= largeScratch {
		pix, file, release = inFile(size)
	}
	if pix == nil {
		return inMemory(size)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.release = append(s.release, release)
	return pix, file
}

// Release frees the pictures.
func (s *Scratch) Release() {
	for _, release := range s.release {
		release()
	}
	s.release = nil
}

// largeToKeep is largeScratch for a picture that is drawn, which is slower from a file.
const largeToKeep = 200 << 20

// DecodeToKeep is Decode for a picture that stays for as long as it is looked at. Where the system allows,
// a very tall one lies in a temporary file. Whoever holds its pixels must hold the picture too.
func DecodeToKeep(data []byte) (*image.NRGBA, error) {
	var files [][]byte
	img, err := decode(data, func(size int) ([]byte, *os.File) {
		if size >= largeToKeep {
			if pix, file, _ := inFile(size); pix != nil {
				files = append(files, pix)
				return pix, file
			}
		}
		return inMemory(size)
	})
	for _, pix := range files {
		if err != nil {
			empty(pix)
		} else {
			runtime.AddCleanup(img, empty, pix)
		}
	}
	return img, err
}
