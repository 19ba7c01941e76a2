//go:build cgo

package desktop

import (
	"image"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"github.com/go-gl/glfw/v3.3/glfw"
	"golang.design/x/clipboard"

	"pagepair/assets"
	"pagepair/capture"
	"pagepair/ui"
	"pagepair/ui/cli"
	"pagepair/ui/model"
	"pagepair/ui/quiet"
)

func init() { quiet.End() }

// Open shows the window, and returns when it is closed.
func Open(launch cli.Launch) error {
	cli.LimitMemory()
	config, err := os.UserConfigDir()
	if err != nil {
		return err
	}
	app.SetMetadata(fyne.AppMetadata{
		ID: "app.pagepair.desktop", Name: "pagepair", Version: cli.Version,
		Icon: fyne.NewStaticResource("icon.png", assets.Icon), Migrations: map[string]bool{"fyneDo": true},
	})
	application := app.New()
	w := ui.New(application, ui.Options{
		Env:     model.Env{Dispatch: fyne.Do, Browsers: capture.NewLauncher(), PastePicture: pastePicture, Keys: keyStore{}, Memory: model.LoadMemory(filepath.Join(config, "pagepair"))},
		Version: cli.Version, Framebuffer: framebuffer, CopyPicture: copyPicture,
	})
	defer w.End()
	application.Lifecycle().SetOnStarted(func() {
		if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
			_, _, width, height := monitor.GetWorkarea()
			w.Suit(image.Pt(width, height))
		}
		if launch.Demo {
			w.OpenDemo()
		} else if len(launch.Paths) > 0 {
			w.Open(launch.Paths...)
		}
	})
	w.ShowAndRun()
	return nil
}

func framebuffer() image.Point {
	if current := glfw.GetCurrentContext(); current != nil {
		return image.Pt(current.GetFramebufferSize())
	}
	return image.Point{}
}

func copyPicture(png []byte) error {
	err := clipboard.Init()
	if err == nil {
		clipboard.Write(clipboard.FmtImage, png)
	}
	return err
}
