package dev.coffer.store;

/** Which packs of data a store keeps in a class that needs thawing. */
public enum ColdUse {
    NONE,
    /** It has been given such packs, and keeps new ones warm. */
    OLD_DATA,
    ALL_DATA
}
