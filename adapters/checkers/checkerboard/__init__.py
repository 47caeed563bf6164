"""CheckerBoard loads only DLLs. relay.c is one, which passes every call to the dialect here."""
