"""Finding the app's pages and forms, by following its links."""

from urllib.parse import parse_qsl, urlsplit

import lxml.html

UNLINKED = ["/runs/1", "/runs/2", "/search?q=ferry&from=1", "/api/search?q=ferry&limit=1", "/all?after=1_1"]


def crawl(web, client):
    """A (path, query) for each kind of link, and an (action, fields, buttons) for each kind of form."""
    routes, links, forms, waiting = web.url_map.bind("localhost"), {}, {}, ["/", *UNLINKED]
    while waiting:
        address = urlsplit(waiting.pop())
        path, query = address.path, dict(parse_qsl(address.query))
        endpoint = routes.match(path)[0]
        kind = (path if endpoint == "runs.page" else endpoint, *query)
        if kind in links or endpoint == "static":
            continue
        links[kind] = path, query
        if (response := client.get(path, query_string=query)).mimetype == "text/html" and response.data:
            page = lxml.html.fromstring(response.data)
            waiting += page.xpath("//a/@href[starts-with(., '/')] | //@hx-get")
            for form in page.xpath("//form[@method='post']"):
                fields, buttons = _fields(form), set(form.xpath(".//button/@name"))
                for action in [form.action or path, *form.xpath(".//@formaction")]:
                    forms[routes.match(urlsplit(action).path, "POST")[0], *fields] = action, fields, sorted(buttons)
    return list(links.values()), list(forms.values())


def _fields(form):
    names = dict.fromkeys(form.xpath(".//*[self::input or self::select or self::textarea]/@name[. != 'token']"))
    return {name: [value for given, value in form.form_values() if given == name] for name in names}
