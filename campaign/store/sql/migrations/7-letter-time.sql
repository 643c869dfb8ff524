-- When each seat's share of the processor will have paid for its letters, in milliseconds since 1970.
CREATE TABLE sutler_letter_time (
    campaign TEXT NOT NULL,
    seat TEXT NOT NULL,
    paid_by BIGINT NOT NULL,
    PRIMARY KEY (campaign, seat)
);
