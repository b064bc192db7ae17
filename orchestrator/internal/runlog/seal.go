package runlog

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"

	recordpb "github.com/saccade-run/saccade/proto/saccade/orchestrator/v1alpha1"
)

// Key encrypts a run's progress, which holds the goal and all that was typed. The run's session keeps it in
// memory, so the progress can be read for just as long as the run could be carried on.
type Key [32]byte

// NewKey returns a random key.
func NewKey() (key Key) {
	_, _ = rand.Read(key[:]) // it never fails
	return key
}

func (k Key) cipher() cipher.AEAD {
	block, _ := aes.NewCipher(k[:])                // the size is right
	aead, _ := cipher.NewGCMWithRandomNonce(block) // and the block is AES
	return aead
}

func (k Key) seal(progress *recordpb.Progress) []byte {
	return k.cipher().Seal(nil, nil, encode(progress), nil)
}

// Open returns the progress in a checkpoint.
func (k Key) Open(checkpoint *recordpb.Checkpoint) (*recordpb.Progress, error) {
	data, err := k.cipher().Open(nil, nil, checkpoint.GetSealed(), nil)
	if err != nil {
		return nil, err
	}
	return decode[recordpb.Progress](data)
}
