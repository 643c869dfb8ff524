"""Deleting a campaign, with all that is kept beside its events."""

from campaign.store.backup.rows import CARRIED, table
from campaign.store.pictures import DELETE_UNUSED
from campaign.store.sql.engine import Transaction

NOT_BACKED_UP = (
    "sutler_agenda",
    "sutler_forecasts",
    "sutler_forecast_batches",
    "sutler_letter_time",
    "sutler_replies",
    "sutler_usage",
    "sutler_waiting_writers",
)


def delete_campaign(transaction: Transaction, name: str) -> None:
    for each in (*map(table, CARRIED), *NOT_BACKED_UP):
        transaction.run(f"DELETE FROM {each} WHERE campaign = ?", name)
    for each in ("stored_events", "stored_snapshots"):
        transaction.run(f"DELETE FROM {each} WHERE originator_id = ?", name)
    transaction.run(DELETE_UNUSED)
