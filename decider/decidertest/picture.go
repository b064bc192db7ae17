package decidertest

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // the API takes both
	_ "image/png"
	"strings"
)

type sentAsset struct {
	Type, Format string
	Data         []byte `json:"data_base64"`
}

func (r *Request) addPictures(assets map[string]sentAsset) error {
	for reference, asset := range assets {
		picture, format, err := image.Decode(bytes.NewReader(asset.Data))
		switch {
		case r.Header.Get("TypeSafe-Danger-Zone-Images") != "true":
			return errors.New("pictures need their header")
		case err != nil:
			return err
		case asset.Type != "image" || format != strings.Replace(asset.Format, "jpg", "jpeg", 1):
			return fmt.Errorf("a %s is sent as %s %s", format, asset.Format, asset.Type)
		case strings.Count(r.Body, reference) < 2:
			return fmt.Errorf("%s is not used", reference)
		}
		if size := picture.Bounds().Size(); min(size.X, size.Y) < 280 || max(size.X, size.Y) > 1568 {
			return fmt.Errorf("a picture of %v; each side must be from 280 to 1568 px", size)
		}
		r.Images, r.picture = append(r.Images, asset.Data), picture
	}
	return nil
}
