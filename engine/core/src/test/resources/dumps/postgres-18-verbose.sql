--
-- PostgreSQL database dump
--

\restrict ixiLpRpSMU6PFXTiee1AkWh6HX6HZgJvI6KNTgWnwxtrn9Xh6wogski1VBbwG7n

-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

-- Started on 2026-12-25 12:58:17 UTC

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

DROP DATABASE shop;
--
-- TOC entry 3485 (class 1262 OID 16384)
-- Name: shop; Type: DATABASE; Schema: -; Owner: postgres
--

CREATE DATABASE shop WITH TEMPLATE = template0 ENCODING = 'UTF8' LOCALE_PROVIDER = libc LOCALE = 'C';


ALTER DATABASE shop OWNER TO postgres;

\unrestrict ixiLpRpSMU6PFXTiee1AkWh6HX6HZgJvI6KNTgWnwxtrn9Xh6wogski1VBbwG7n
\connect shop
\restrict ixiLpRpSMU6PFXTiee1AkWh6HX6HZgJvI6KNTgWnwxtrn9Xh6wogski1VBbwG7n

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- TOC entry 219 (class 1259 OID 16385)
-- Name: notes; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.notes (
    id integer NOT NULL,
    body text
);


ALTER TABLE public.notes OWNER TO postgres;

--
-- TOC entry 220 (class 1259 OID 16393)
-- Name: vacant; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.vacant (
    id integer
);


ALTER TABLE public.vacant OWNER TO postgres;

--
-- TOC entry 3476 (class 0 OID 16385)
-- Dependencies: 219
-- Data for Name: notes; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.notes (id, body) FROM stdin;
1	café
2	-- PostgreSQL database dump complete
3	-- PostgreSQL database cluster dump complete
4	-- Dump completed
5	COMMIT;
\.


--
-- TOC entry 3477 (class 0 OID 16393)
-- Dependencies: 220
-- Data for Name: vacant; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.vacant (id) FROM stdin;
\.


--
-- TOC entry 3478 (class 2613 OID 7)
-- Name: 7..4000000000; Type: BLOB METADATA; Schema: -; Owner: postgres
--

SELECT pg_catalog.lo_create('7');
SELECT pg_catalog.lo_create('4000000000');

ALTER LARGE OBJECT 7 OWNER TO postgres;
ALTER LARGE OBJECT 4000000000 OWNER TO postgres;

--
-- TOC entry 3479 (class 0 OID 0)
-- Dependencies: 3478 3480
-- Data for Name: 7..4000000000; Type: BLOBS; Schema: -; Owner: postgres
--

BEGIN;

SELECT pg_catalog.lo_open('7', 131072);
SELECT pg_catalog.lo_close(0);

SELECT pg_catalog.lo_open('4000000000', 131072);
SELECT pg_catalog.lowrite(0, '\x6c61726765');
SELECT pg_catalog.lo_close(0);

COMMIT;

--
-- TOC entry 3328 (class 2606 OID 16392)
-- Name: notes notes_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_pkey PRIMARY KEY (id);


-- Completed on 2026-12-25 12:58:17 UTC

--
-- PostgreSQL database dump complete
--

\unrestrict ixiLpRpSMU6PFXTiee1AkWh6HX6HZgJvI6KNTgWnwxtrn9Xh6wogski1VBbwG7n

