package action

import (
	"strings"
	"testing"

	"golang.org/x/net/html"

	"pagepair/core/browser"
)

// request reads an address, or a link as HTML. The attributes "asks" and "sends" stand for its handlers.
func request(written string) Request {
	if !strings.HasPrefix(written, "<") {
		return Request{Name: written}
	}
	var r Request
	z := html.NewTokenizer(strings.NewReader(written))
	z.Next()
	for _, a := range z.Token().Attr {
		switch a.Key {
		case "href":
			r.Name = a.Val
		case "icon":
			r.Link.Icon = a.Val
		case "asks", "sends":
			r.Link.Asks, r.Link.Sends = a.Key == "asks", a.Key == "sends"
		default:
			r.Link.Attributes = append(r.Link.Attributes, [2]string{a.Key, a.Val})
		}
	}
	if z.Next() == html.TextToken {
		r.Link.Words = []string{string(z.Text())}
	}
	return r
}

func want(t *testing.T, guest, signedIn Kind, cases string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(cases)) {
		r := request(strings.TrimSpace(line))
		a := Of(r)
		r.SignedIn = true
		if b := Of(r); a.Kind != guest || b.Kind != signedIn || (b.Why == "") != (b.Kind == Page) {
			t.Errorf("%s: got %v as a guest and %v signed in, want the kinds %d and %d", strings.TrimSpace(line), a, b, guest, signedIn)
		}
	}
}

func TestActions(t *testing.T) {
	want(t, Certain, Certain, `
		/post.php?post=7&action=trash&_wpnonce=9f8e7d6c5b
		/post.php?post=7&action=trash
		/comment.php?c=3&action=approvecomment
		/anything?_wpnonce=
		/doku.php?id=start&do=x&sectok=
		/index.php?option=com_content&task=x&9b1c0de44f7a4c6e8d2b1a0f3e5d7c9a=1
		/unsubscribe?email=a@example.com&token=abc
		/x?user_token=Zk39dLq02mXa
		/admin/delete/5
		/delete/5
		/posts/5/delete
		/posts/5/archive
		/posts/5/like
		/articles/my-first-post/delete
		/blog/delete.php?id=5
		/help/delete/5
		/deletepost.php?id=5
		/deleteUser?id=5
		/user_delete.aspx?id=5
		/DELETE/5
		/%64elete/5
		/cart/add?id=3
		/cart/add/3
		/add-to-cart/3
		/shop/?add-to-cart=3
		/list?del=5
		/list?remove_item=abc
		/cache/clear
		/files/rm/5
		/items/5?_method=DELETE
		/vote?id=5&how=up
		/follow?user=ada
		/index.php?r=post/delete&id=5
		/index.php?route=account/address/delete&address_id=5
		/ucp.php?mode=delete_cookies
		/#/items/5/remove
		/confirm/9f8e7d6c5b4a3f2e
		/beitrag/5/loeschen
		/panier/supprimer?id=5
		<a href=/x/5 asks>Go</a>
		<a href=/help/how-to-delete-a-post asks>Go</a>
		<a href=/sessions/all data-method=delete>Everywhere</a>
		<a href=/x data-turbo-method=POST>Go</a>
		<a href=/x hx-delete=/x>Go</a>
		<a href=/x data-turbo-confirm="Sure?">Go</a>
		<a href=/p?x=5>Delete</a>
		<a href=/p/5>削除</a>
		<a href=/p/5/edit>Delete</a>
		<a href=/c?id=3 rel=nofollow>Add to cart</a>`)
}

func TestWhatIsInDoubtIsLeftOutWhenSignedIn(t *testing.T) {
	want(t, Page, Doubtful, `
		/delete-account
		/mark-all-read
		/password/reset
		/docs/api/delete
		/library/remove.html
		/post-new.php
		/x.php?action=frobnicate
		/feed?key=Adm1nKey12345
		/x?z=9f8e7d6c5b4a3f2e
		/follow/ada
		/run/5
		/?setlang=de
		/set-language/de
		/tasks/5/done
		/notifications/read/5
		/users/5/make-moderator
		<a href=/frobnicate rel="noopener nofollow">Frobnicate</a>
		<a href=/x/5 role=button>Go</a>
		<a href=/x/5 class=submitdelete>Go</a>
		<a href=/x/5 icon="fa fa-trash"></a>
		<a href=/x sends>Go</a>
		<a href=/x onclick="return check()">Go</a>
		<a href=/x>Mark as read</a>
		<a href=/x/5>Beitrag löschen</a>
		<a href=/x/5>Move to trash</a>
		<a href=/x/5>Spam</a>
		<a href=/?welcome=0>Dismiss this notice</a>`)
	want(t, Doubtful, Doubtful, "/admin/clear-cache")
}

func TestPages(t *testing.T) {
	want(t, Page, Page, `
		/
		/help/how-to-delete-a-post
		/how-to-delete-a-post
		/help/delete-account
		/help/how-to-log-out
		/docs/install
		/library/copy.html
		/blog/remove-stains
		/blog/2024/05/save-money
		/blog-outline
		/catalog-outlet
		/deleted-scenes
		/address
		/archive/2024
		/order/5
		/orders/5
		/orders/5/invoice
		/read/introduction
		/mail/trash
		/watch?v=dQw4w9WgXcQ
		/posts/new
		/posts/5/edit
		/posts/5/comments/new
		/admin/auth/user/add/
		/edit.php?post_status=trash&post_type=post
		/edit-comments.php?comment_status=spam
		/post.php?post=7&action=edit
		/comment.php?action=editcomment&c=3
		/update-core.php
		/upload.php?mode=list
		/search?q=delete
		/search?q=logout
		/login?next=/logout
		/list?start=20&order=asc
		/list?pageToken=Zk39dLq02mXa
		/story?sid=12
		/browse?key=SHOP-1234
		/item?id=9f8e7d6c5b4a3f2e
		/orders?sid=-secret-
		/orders?token=-secret-
		/icons/delete.svg
		/src/cmd/remove.go
		/?p=21
		<a href=/help/how-to-delete-a-post rel=nofollow>Delete a post</a>
		<a href=/edit.php?post_status=trash>Trash (3)</a>
		<a href="/post.php?post=7&action=edit">Remove stains</a>
		<a href="/doku.php?id=start&do=revisions" rel=nofollow>Old revisions</a>
		<a href=/posts/new>Add New</a>
		<a href=/pricing role=button class="btn btn-danger">Pricing</a>
		<a href=/p/5>How to log out of your account</a>
		<a href=/x data-method=get onclick="track()">Go</a>`)
}

func TestSigningOut(t *testing.T) {
	want(t, SignOut, SignOut, `
		/logout
		/user-logout.php
		/users/sign_out
		/wp-login.php?action=logout&_wpnonce=9f8e7d6c5b
		/?do=logoff
		/?logout
		/abmelden
		/d%C3%A9connexion
		/cerrar-sesion
		/#/signout
		<a href=/bye>Log out</a>
		<a href=/bye>Sign me out</a>
		<a href=/bye>Выйти</a>`)
}

func TestAMethodOtherThanGetIsAnAction(t *testing.T) {
	for method, kind := range map[string]Kind{"GET": Page, "HEAD": Page, "POST": Certain, "DELETE": Certain} {
		if got := Of(Request{Method: method, Name: "/cart"}); got.Kind != kind {
			t.Errorf("%s: got %v", method, got)
		}
	}
}

func TestOnlyACommandCountsInARedirect(t *testing.T) {
	for name, kind := range map[string]Kind{"/callback?token=Zk39dLq02mXa": Page, "/delete-account": Page, "/delete/5": Certain, "/logout": SignOut} {
		if got := Commanded(name); got.Kind != kind {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestWhatLetsAnActionThrough(t *testing.T) {
	action, out := Sign{Kind: Certain}, Sign{Kind: SignOut}
	if action.Allowed(false, false) || !action.Allowed(true, false) || !action.Allowed(false, true) || out.Allowed(true, false) || !out.Allowed(false, true) {
		t.Error("writes lets all but a sign-out through, and a listed address always goes")
	}
}

func FuzzOf(f *testing.F) {
	f.Add("/a/5/delete.php?x=%zz&do=#/b?c", "Löschen")
	f.Fuzz(func(t *testing.T, name, words string) {
		r := Request{Name: name, Link: browser.Link{Words: []string{words}}}
		guest := Of(r)
		if r.SignedIn = true; Of(r).Kind < guest.Kind {
			t.Errorf("a sign-in made %q safer than %v", name, guest)
		}
	})
}
