"""Health and metrics."""

from support.samples import MB, noise


def test_health_needs_no_token(api):
    assert api.using(None).get("/actuator/health")["status"] == "UP"


def test_metrics_need_the_monitor_scope(api):
    api.using(None).curl("/actuator/prometheus").expect(401)
    api.with_scope("append").curl("/actuator/prometheus").expect(403)
    api.with_scope("monitor", jobs=["db-*"]).curl("/actuator/prometheus").expect(403)
    api.with_scope("monitor").curl("/actuator/prometheus").expect(200)


def test_no_other_actuator_endpoint_is_served(api):
    for name in ("env", "configprops", "heapdump"):
        assert api.curl(f"/actuator/{name}").status in (403, 404)


def growth(api, name, **labels):
    """Returns a function that tells how much a metric has grown since now."""
    before = api.metric(name, **labels)
    return lambda: api.metric(name, **labels) - before


def test_uploads_are_counted_by_result(api, job):
    counts = [growth(api, "coffer_uploads_total", result=result) for result in ("succeeded", "refused", "failed")]

    api.backup(job, b"one")
    api.backup(job, b"two")
    api.upload(job, b"").expect(422)

    assert [count() for count in counts] == [2, 1, 0]


def test_bytes_and_store_calls_are_counted(api, job):
    received = growth(api, "coffer_upload_received_bytes_total")
    stored = growth(api, "coffer_upload_stored_bytes_total")
    sent = growth(api, "coffer_download_sent_bytes_total")
    calls = growth(api, "coffer_store_calls_seconds_count")
    transferred = growth(api, "coffer_store_transferred_bytes_total")

    data = noise(MB)
    added = [api.backup(job, data)["addedBytes"] for _ in range(2)]
    api.restore(job)

    assert (received(), stored(), sent()) == (2 * MB, sum(added), MB)
    assert calls() >= 3
    assert transferred() >= sum(added)


def test_no_metric_has_the_label_that_prometheus_reserves(api, job):
    api.backup(job, b"data")
    metrics = api.curl("/actuator/prometheus").expect(200).body
    assert b'{job="' not in metrics
    assert b',job="' not in metrics
