package crawl

import (
	"fmt"
	"testing"
)

func TestMovesLeadBothWays(t *testing.T) {
	moves := NewMoves([]Move{{"/blog/**", "/news/**"}, {"/p/*.html", "/products/*/"}, {"/item.php?id=*", "/items/*"}})
	for name, want := range map[string]string{
		"/blog/2024/spring?page=2": "/news/2024/spring?page=2", "/blog": "/news", "/blogger": "/blogger",
		"/p/mug.html": "/products/mug/", "/p/a/b.html": "/p/a/b.html", "/item.php?id=7": "/items/7",
	} {
		if got := moves.OnStaging(name); got != want || moves.Name(got) != name {
			t.Errorf("%s is %s on staging, and comes back as %s", name, got, moves.Name(got))
		}
	}
}

func TestOnlyAPatternOfRedirectsIsAMigration(t *testing.T) {
	got := Migrations(map[string]string{
		"/blog/a": "/news/a", "/blog/b": "/news/b", "/blog/2024/c": "/news/2024/c", "/blog/d": "/news/d",
		"/a.html": "/a/", "/b.html": "/b/", "/c.html": "/c/",
		"/x": "/login", "/y": "/login", "/z": "/login", "/old/one": "/new/one",
	})
	if want := "[{{/blog/** /news/**} 4} {{/**.html /**/} 3}]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
