"""The options that determine a certificate, declared once for the commands and for recipes."""
