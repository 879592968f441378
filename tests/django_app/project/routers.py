class OutboxInBilling:
    def db_for_write(self, model, **hints):
        return "billing" if model._meta.app_label == "hookwell" else None

    db_for_read = db_for_write

    def allow_migrate(self, db, app_label, **hints):
        return db == "billing" if app_label == "hookwell" else None


class NoOutbox:
    def allow_migrate(self, db, app_label, **hints):
        return app_label != "hookwell"
