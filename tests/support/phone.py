"""An app that syncs through the Google Reader API."""

STATE = "user/-/state/com.google/"
ALL, READ, STARRED, KEPT_UNREAD = (STATE + name for name in ("reading-list", "read", "starred", "kept-unread"))


class Phone:
    def __init__(self, client, password):
        self.client = client
        answer = client.post("/accounts/ClientLogin", data={"Email": "catchup", "Passwd": password})
        self.token = dict(line.split("=") for line in answer.text.splitlines())["Auth"]
        client.environ_base["HTTP_AUTHORIZATION"] = f"GoogleLogin auth={self.token}"

    def get(self, call, **parameters):
        return self.client.get(f"/reader/api/0/{call}", query_string=parameters)

    def post(self, call, **parameters):
        return self.client.post(f"/reader/api/0/{call}", data=parameters)

    def ids(self, **parameters):
        return [ref["id"] for ref in self.get("stream/items/ids", **{"n": 1000, **parameters}).json["itemRefs"]]

    def items(self, **parameters):
        """As NetNewsWire fetches them: the ids first, and then their contents."""
        return self.post("stream/items/contents", i=self.ids(**parameters)).json["items"]

    def titles(self, **parameters):
        return [item["title"] for item in self.items(**parameters)]

    def feeds(self):
        return {feed["title"]: feed for feed in self.get("subscription/list").json["subscriptions"]}
