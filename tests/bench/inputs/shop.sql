-- The shop's tables, and in a schema that is not dumped, the code that fills and changes them.

CREATE UNLOGGED TABLE customers (
    id integer, public_id uuid, full_name text, email text, street_address text, credit numeric(10, 2), last_visit timestamp
);
CREATE UNLOGGED TABLE orders (
    id integer, customer_id integer, state text, amount numeric(10, 2), placed_at timestamp, remark text
);
CREATE UNLOGGED TABLE order_items (
    order_id integer, item integer, product_id integer, quantity integer, unit_price numeric(8, 2)
);
CREATE UNLOGGED TABLE events (id integer, happened_at timestamp, details text);

CREATE SCHEMA simulation;
SET search_path = simulation, public;

CREATE TABLE words (rank integer PRIMARY KEY, word text);

-- From 1 to n, small numbers far more often: a few customers, products and words account for most uses.
CREATE FUNCTION popular(n integer) RETURNS integer RETURN trunc(n * random() ^ 3)::integer + 1;

-- A row arrives about every 41 seconds.
CREATE FUNCTION arrival(id integer) RETURNS timestamp
    RETURN timestamp '2025-01-01' + make_interval(secs => 41 * (id + random()));

-- Elements of type name have a fixed width, so that a look-up need not walk the array.
CREATE FUNCTION vocabulary() RETURNS name[] RETURN ARRAY(SELECT word::name FROM words ORDER BY rank);
CREATE FUNCTION any_of(choices name[]) RETURNS text RETURN choices[popular(cardinality(choices))];

CREATE PROCEDURE take_orders(how_many integer, new_state text) LANGUAGE plpgsql AS $$
DECLARE
    w name[] := vocabulary();
    customer_count integer := (SELECT count(*) FROM customers);
    newest integer := (SELECT coalesce(max(id), 0) FROM orders);
BEGIN
    INSERT INTO orders
    SELECT n, popular(customer_count), new_state, 900 * random(), arrival(n),
           format('%s %s %s %s %s %s %s', any_of(w), any_of(w), any_of(w), any_of(w), any_of(w), any_of(w), any_of(w))
    FROM generate_series(newest + 1, newest + how_many) AS n;

    INSERT INTO order_items
    SELECT newest + 1 + n / 3, 1 + n % 3, popular(50000), popular(9), popular(400) - 1 + 0.99
    FROM generate_series(0, 3 * how_many - 1) AS n;

    INSERT INTO events
    SELECT n, arrival(n),
           format('{"action": "%s", "customer": %s, "page": "/%s/%s", "browser": "Mozilla/5.0 rev %s", "millis": %s}',
                  any_of('{browse,search,basket,signin}'), popular(customer_count), any_of(w), any_of(w),
                  popular(60), popular(3000))
    FROM generate_series(newest + 1, newest + how_many) AS n;
END $$;

CREATE PROCEDURE open_shop(customer_count integer, order_count integer) LANGUAGE plpgsql AS $$
DECLARE
    w name[] := vocabulary();
BEGIN
    INSERT INTO customers
    SELECT n, md5(n || ':' || random())::uuid, initcap(format('%s %s', any_of(w), any_of(w))),
           format('%s%s@example.com', any_of(w), n),
           initcap(format('%s %s avenue, %s', popular(300), any_of(w), any_of(w))), 500 * random(), arrival(n)
    FROM generate_series(1, customer_count) AS n;

    CALL take_orders(order_count, 'delivered');
END $$;

-- About 1% of the rows change. The first two updates are scattered, which is what defeats plain deduplication.
CREATE PROCEDURE trade_for_a_day(arrivals integer) LANGUAGE plpgsql AS $$
DECLARE
    today integer := (SELECT max(id) FROM orders);
    oldest_event integer := (SELECT min(id) FROM events);
BEGIN
    UPDATE customers SET credit = 500 * random(), last_visit = arrival(today) WHERE random() < 1 / 200.0;
    UPDATE orders SET state = 'refunded' WHERE random() < 1 / 500.0;
    UPDATE orders SET state = 'sent' WHERE state = 'new' AND random() < 1 / 3.0;
    DELETE FROM events WHERE id < oldest_event + arrivals;
    CALL take_orders(arrivals, 'new');
END $$;
