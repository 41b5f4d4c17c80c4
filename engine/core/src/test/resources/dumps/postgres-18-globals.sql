--
-- PostgreSQL database cluster dump
--

\restrict 4fjvHegOLGyWBdqOFBOUrhcNHu8Aoam8svhEJXkOeXNXFhzJFXhGrFGJgbYFFvl

SET default_transaction_read_only = off;

SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;

--
-- Roles
--

CREATE ROLE postgres;
ALTER ROLE postgres WITH SUPERUSER INHERIT CREATEROLE CREATEDB LOGIN REPLICATION BYPASSRLS;

--
-- User Configurations
--








\unrestrict 4fjvHegOLGyWBdqOFBOUrhcNHu8Aoam8svhEJXkOeXNXFhzJFXhGrFGJgbYFFvl

--
-- PostgreSQL database cluster dump complete
--

