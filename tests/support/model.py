"""A scripted model behind a real OpenAI-compatible endpoint on loopback."""

import json

from tests.support.site import Reply, Site

JSON = {"Content-Type": "application/json"}


class ScriptedModel(Site):
    """`answer` is a text, or a function from the whole prompt to a text or a raw Reply."""

    def __init__(self):
        super().__init__()
        self.answer = ""
        self.prompts = []
        self.settings = {"base_url": f"{self.url}/v1", "model": "scripted"}
        self.routes["/v1/chat/completions"] = self._complete
        self.routes["/v1/models"] = Reply(json.dumps({"data": [{"id": "scripted"}]}), headers=JSON)

    def _complete(self, request):
        prompt = "\n\n".join(message["content"] for message in json.loads(request.body)["messages"])
        self.prompts.append(prompt)
        answer = self.answer(prompt) if callable(self.answer) else self.answer
        if isinstance(answer, Reply):
            return answer
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": answer}}
        usage = {"prompt_tokens": len(prompt) // 4, "completion_tokens": len(answer) // 4}
        usage["total_tokens"] = sum(usage.values())
        return Reply(json.dumps({"choices": [choice], "usage": usage}), headers=JSON)
