"""Uses a double through KurrentDB's official Python client. Takes a connection string and the names of new streams."""

import sys
import time
from datetime import datetime, timezone
from itertools import islice

from kurrentdbclient import CaughtUp, KurrentDBClient, NewEvent, StreamState
from kurrentdbclient import exceptions as errors

EXACT = b'{"id": 9007199254740993, "price": 1.10}'
BINARY = bytes(range(256))


def refused(error, call, *args, **options):
    try:
        call(*args, **options)
    except error:
        return
    raise AssertionError(f"{call.__name__} did not raise {error.__name__}")


def same(actual, expected):
    assert actual == expected, f"{actual!r} is not {expected!r}"


def contents(events):
    return [(e.id, e.type, e.data, e.metadata, e.content_type) for e in events]


def append_and_read(client, stream):
    events = [
        NewEvent("Priced", EXACT, metadata=EXACT),
        NewEvent("Scanned", BINARY, metadata=BINARY, content_type="application/octet-stream"),
        NewEvent("Закрыт", b"{}"),
    ]
    refused(errors.NotFoundError, client.get_stream, stream)
    # A list goes by BatchAppend, and a lone event by Append.
    for _ in range(2):
        client.append_to_stream(stream, events=events[:2], current_version=StreamState.NO_STREAM)
        position = client.append_to_stream(stream, events=events[2], current_version=1)
    for late in (NewEvent("Late", b"{}"), [NewEvent("Late", b"{}")]):
        refused(errors.WrongCurrentVersionError, client.append_to_stream, stream, events=late, current_version=0)

    read = client.get_stream(stream)
    same(contents(read), contents(events))
    same([(e.stream_name, e.stream_position) for e in read], [(stream, n) for n in range(3)])
    same(read[2].commit_position, position)
    assert position > 2**53
    assert abs((datetime.now(timezone.utc) - read[0].recorded_at).total_seconds()) < 600
    same(contents(client.get_stream(stream, backwards=True, stream_position=1)), contents(events[1::-1]))
    same(contents(client.read_all(commit_position=read[0].commit_position)), contents(events))
    same(contents(client.read_all(commit_position=position, backwards=True, limit=1)), contents(events[1:2]))
    return events


def subscribe(client, stream, events):
    with client.subscribe_to_stream(stream, stream_position=0, include_caught_up=True) as subscription:
        same(contents(islice(subscription, 2)), contents(events[1:]))
        assert isinstance(next(subscription), CaughtUp)
        live = NewEvent("Live", EXACT)
        client.append_to_stream(stream, events=live, current_version=StreamState.EXISTS)
        same(contents([next(subscription)]), contents([live]))
    return [*events, live]


def use_group(client, stream, events):
    group = "billing/№ 1"
    client.create_subscription_to_stream(group, stream)
    refused(errors.AlreadyExistsError, client.create_subscription_to_stream, group, stream)
    with client.read_subscription_to_stream(group, stream, max_ack_delay=0.01, stopping_grace=0.01) as consumer:
        delivered = list(islice(consumer, len(events)))
        same(contents(delivered), contents(events))
        for event in delivered[1:]:
            consumer.ack(event)
        consumer.nack(delivered[0], "retry")
        again = next(consumer)
        same((again.id, again.retry_count), (events[0].id, 1))
        consumer.nack(again, "park")
        while client.get_subscription_info(group, stream).parked_message_count == 0:
            time.sleep(0.01)
        client.replay_parked_events(group, stream)
        replayed = next(consumer)
        same((replayed.id, replayed.retry_count), (events[0].id, 0))
    same([info.group_name for info in client.list_subscriptions_to_stream(stream)], [group])
    client.delete_subscription(group, stream)
    refused(errors.NotFoundError, client.get_subscription_info, group, stream)


def delete(client):
    client.append_to_stream("gone", events=NewEvent("Noted", b"{}"), current_version=StreamState.ANY)
    client.set_stream_metadata("gone", metadata={"$maxCount": 5})
    same(client.get_stream_metadata("gone"), ({"$maxCount": 5}, 0))
    client.delete_stream("gone", current_version=0)
    refused(errors.NotFoundError, client.get_stream, "gone")
    client.tombstone_stream("gone", current_version=StreamState.ANY)
    refused(errors.StreamIsDeletedError, client.get_stream, "gone")


with KurrentDBClient(sys.argv[1]) as kurrent:
    for name in sys.argv[2:]:
        use_group(kurrent, name, subscribe(kurrent, name, append_and_read(kurrent, name)))
    delete(kurrent)
