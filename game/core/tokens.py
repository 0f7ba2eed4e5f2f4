from typing import Final

# In the order in which players get them, unless they choose.
TOKENS: Final = ("star", "moon", "leaf", "sun", "heart", "cloud")
