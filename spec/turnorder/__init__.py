"""Who acts first in Sword Noir and GURPS, as pure functions that explain themselves."""
