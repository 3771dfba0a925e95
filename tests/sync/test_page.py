from tests.support.phone import Phone


def test_making_and_revoking_a_password_in_a_browser(web, page, server):
    page.goto("/settings/apps")
    page.get_by_label("App or device").fill("Tablet")
    page.keyboard.press("Enter")
    phone = Phone(web.test_client(), page.locator("#new-password").inner_text())
    assert page.locator(".account code").all_inner_texts()[:2] == [server, "catchup"]

    page.reload()
    assert page.locator("#new-password").count() == 0
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Revoke").click()
    page.get_by_text("The password is revoked.").wait_for()
    assert phone.get("user-info").status_code == 401
