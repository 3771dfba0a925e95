"""Invented articles."""

PIER = """\
The Skerry Harbour Board voted on Monday to replace the timber pier that has carried the island ferry for years.
Divers found rot in six of the forty piles last autumn, and patching them would cost as much as a new concrete deck.
Chairwoman Ada Vance said that work on the pier begins after the herring season.
Until it ends, ferry passengers will board at the fish quay, where a heated shelter is being put up.
Vance promised signs to guide visitors along the longer route, paid for from Skerry Harbour Board mooring fees."""

PIER_AGAIN = """Skerry is to get a new concrete pier after divers found rot in the piles of the timber one.
The Skerry Harbour Board took the decision on Monday, its chairwoman Ada Vance said.
Ferry passengers will use the fish quay while the pier is rebuilt after the herring season."""

MATCH = """Northfield United beat Calder Rovers 3-1 on Saturday to go top of the league.
The striker Imre Halasz scored twice in the second half of the match, and the goalkeeper saved a penalty.
Their coach said that Northfield United had played the best football of the season."""

CLINIC = """A new clinic will treat patients with diabetes closer to home, the regional hospital announced.
Each doctor at the clinic will see about twenty patients a day.
Diabetes has become the commonest long illness in the valley, and treatment has meant a two-hour drive."""

LIGHTHOUSE = """■新しい灯台
東京湾に新しい灯台が完成し、ミナト重工が十日に点灯式を開いた。灯台の高さは四十メートルで、光は三十キロ先まで届く。
設計した山川春子さんは「船の安全を守りたい。長く使ってほしい。」と話した。ミナト重工は来年、二基目の灯台も建てる。
詳しくはこちらをご覧ください。"""
