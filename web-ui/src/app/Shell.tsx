import { Anchor, AppShell, Burger, Container, Drawer, Group } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useEffect, useRef } from "react";
import { Link, Outlet, ScrollRestoration, useLocation } from "react-router";
import { AccountMenu } from "../auth/AccountMenu";
import { AppendOnlyPage } from "../auth/AppendOnlyPage";
import { useMay } from "../auth/caller";
import { LiveEvents } from "../live/LiveEvents";
import { Brand } from "../ui/Brand";
import { Navigation } from "./Navigation";
import { SearchBox } from "./SearchBox";
import classes from "./Shell.module.css";
import { ThemeToggle } from "./ThemeToggle";

export function Shell() {
  const mayLook = useMay("monitor");
  const mayRead = useMay("read");
  const [menuOpen, menu] = useDisclosure();
  const main = useFocusAfterNavigation();
  return (
    <AppShell
      header={{ height: 56 }}
      navbar={mayLook ? { width: 208, breakpoint: "md", collapsed: { mobile: true } } : undefined}
      transitionDuration={0}
    >
      <AppShell.Header>
        <button type="button" className={classes.skip} onClick={() => main.current?.focus()}>
          Skip to the content
        </button>
        <Group h="100%" px="md" wrap="nowrap" gap="xs">
          {mayLook && <Burger size="sm" hiddenFrom="md" onClick={menu.open} aria-label="Menu" />}
          <Anchor component={Link} to="/" underline="never" c="inherit" className={classes.brand} aria-label="Coffer">
            <Brand />
          </Anchor>
          <Group flex={1} miw={0}>
            {mayRead && <SearchBox />}
          </Group>
          <ThemeToggle />
          <AccountMenu />
        </Group>
      </AppShell.Header>
      {mayLook && (
        <>
          <AppShell.Navbar p="xs" visibleFrom="md" style={{ overflowY: "auto" }}>
            <Navigation />
          </AppShell.Navbar>
          <Drawer opened={menuOpen} onClose={menu.close} title={<Brand />} size={260}>
            <nav>
              <Navigation onChoice={menu.close} />
            </nav>
          </Drawer>
        </>
      )}
      <AppShell.Main ref={main} tabIndex={-1} className={classes.main}>
        <Container size={1200} py="lg" px={{ base: "sm", sm: "lg" }}>
          {mayLook ? (
            <LiveEvents>
              <Outlet />
            </LiveEvents>
          ) : (
            <AppendOnlyPage />
          )}
        </Container>
      </AppShell.Main>
      <ScrollRestoration />
    </AppShell>
  );
}

/** A link that leaves the page with it would send the keyboard back to the very top. */
function useFocusAfterNavigation() {
  const main = useRef<HTMLElement>(null);
  const { key } = useLocation();
  useEffect(() => {
    if (key !== "default" && document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [key]);
  return main;
}
