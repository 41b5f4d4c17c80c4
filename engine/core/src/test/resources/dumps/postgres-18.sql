--
-- PostgreSQL database dump
--

\restrict TjCb5I03hyiQgwMOFkJAZw4TFXoF6Vxr3AbfNyiO0ncmhstijagoJoTL09qpJyx

-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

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
-- Name: notes; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.notes (
    id integer NOT NULL,
    body text
);


ALTER TABLE public.notes OWNER TO postgres;

--
-- Name: vacant; Type: TABLE; Schema: public; Owner: postgres
--

CREATE TABLE public.vacant (
    id integer
);


ALTER TABLE public.vacant OWNER TO postgres;

--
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
-- Data for Name: vacant; Type: TABLE DATA; Schema: public; Owner: postgres
--

COPY public.vacant (id) FROM stdin;
\.


--
-- Name: 7..4000000000; Type: BLOB METADATA; Schema: -; Owner: postgres
--

SELECT pg_catalog.lo_create('7');
SELECT pg_catalog.lo_create('4000000000');

ALTER LARGE OBJECT 7 OWNER TO postgres;
ALTER LARGE OBJECT 4000000000 OWNER TO postgres;

--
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
-- Name: notes notes_pkey; Type: CONSTRAINT; Schema: public; Owner: postgres
--

ALTER TABLE ONLY public.notes
    ADD CONSTRAINT notes_pkey PRIMARY KEY (id);


--
-- PostgreSQL database dump complete
--

\unrestrict TjCb5I03hyiQgwMOFkJAZw4TFXoF6Vxr3AbfNyiO0ncmhstijagoJoTL09qpJyx

